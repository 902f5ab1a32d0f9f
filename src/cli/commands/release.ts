import { release as releaseWork } from '../../journal/claims.ts';
import { Failure } from '../../model/failure.ts';
import { printable } from '../../model/text.ts';
import { heldBy } from '../../ownership/handovers.ts';
import { currentRepository, type Register } from '../command.ts';
import { print } from '../output.ts';
import { requirePerson } from '../person.ts';
import { currentViewer } from '../viewer.ts';

function run(name: string | undefined): void {
  const repository = currentRepository();
  const viewer = currentViewer('release');
  const session = name === undefined ? viewer.me : viewer.resolve(name);
  if (!session)
    throw new Failure('usage', 'no session is calling, so name the one to release.', ['`elbowroom peers` lists them.']);
  if (session.id !== viewer.me?.id) requirePerson('release <session>');
  for (const id of heldBy(viewer.sessions, session.id)) releaseWork(repository, id);
  print(
    `Released ${printable(viewer.nameOf(session))}: its claims have ended, and what it has written here is unowned.`,
  );
}

export const release: Register = (program) => {
  program
    .command('release')
    .description("give up a session's claims and its ownership of what it has written so far")
    .argument('[session]', 'another session, which only a person may name; by default the calling one')
    .action(run);
};
