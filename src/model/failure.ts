/** An error that the user can act on. `usage` exits 2, `failed` exits 1. */
export class Failure extends Error {
  constructor(
    readonly kind: 'usage' | 'failed',
    message: string,
    readonly hints: string[] = [],
  ) {
    super(message);
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** The system's code for an error, such as `ENOENT`. */
export const codeOf = (error: unknown): string | undefined => (error as { code?: string } | undefined)?.code;
