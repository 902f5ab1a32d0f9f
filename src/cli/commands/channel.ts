import { Option } from 'commander';
import {
  catchUp,
  CHANNEL_LIMIT,
  chooseChannel,
  describeReading,
  postEntry,
  readEntries,
} from '../../queries/channel.ts';
import type { Register } from '../command.ts';
import { positiveInteger } from '../numbers.ts';
import { answer, colours, print } from '../output.ts';
import { currentViewer } from '../viewer.ts';

const CHANNEL_HELP = "a channel from your configuration, by its folder's name; otherwise the repository's own";

const post: Register = (parent) =>
  parent
    .command('post')
    .description('append an entry to your own file in the channel')
    .argument('<text...>', 'the body, in Markdown')
    .option(
      '--type <type>',
      'FACT, QUESTION, ANSWER or REQUEST, or TÉNY, KÉRDÉS, VÁLASZ or KÉRÉS; otherwise FACT, or ANSWER with --re',
    )
    .option('--to <writers>', 'whom it is for, separated by commas', (text) =>
      text.split(',').map((name) => name.trim()),
    )
    .option('--re <timestamp>', 'the entry that it answers')
    .option('--channel <name>', CHANNEL_HELP)
    .action((words: string[], options: { type?: string; to?: string[]; re?: string; channel?: string }) => {
      const viewer = currentViewer('channel');
      print(postEntry(viewer, chooseChannel(viewer, options.channel), { ...options, text: words.join(' ') }));
    });

const read: Register = (parent) =>
  parent
    .command('read')
    .description("show the other writers' entries that you have not read")
    .option('--all', 'show the newest entries, read or not, and keep your read position')
    .addOption(new Option('--catch-up', 'show the newest entries, and post how far you have read').conflicts('all'))
    .option('--limit <count>', 'how many entries at most', positiveInteger, CHANNEL_LIMIT)
    .option('--channel <name>', CHANNEL_HELP)
    .option('--json', 'print JSON')
    .action((options: { all?: boolean; catchUp?: boolean; limit: number; channel?: string; json?: boolean }) => {
      const viewer = currentViewer('channel');
      const folder = chooseChannel(viewer, options.channel);
      const reading = options.catchUp
        ? catchUp(viewer, folder, options.limit)
        : readEntries(viewer, folder, options.all ? 'all' : 'unread', options.limit);
      answer(options, reading.entries, () => describeReading(reading, colours));
    });

export const channel: Register = (program) => {
  const parent = program.command('channel').description('post to and read channel files');
  post(parent);
  read(parent);
};
