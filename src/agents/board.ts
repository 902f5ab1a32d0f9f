// The board that another tool keeps in an agent's home, under a name that names no agent.
export { boardInHome as sharedBoardPath } from './dsh/board.ts';
