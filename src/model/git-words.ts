// Where git's own options end and its subcommand begins. hooks/git knows the same.

/** Whether an option before the subcommand can have its value in the next word. */
export const takesValue = (option: string): boolean =>
  /^(-C|-c|--(git-dir|work-tree|namespace|config-env|attr-source|super-prefix))$/.test(option);

/** The first of git's arguments that is no global option. Aliases are not expanded. */
export const subcommandOf = (args: string[]): string =>
  args.find((word, at) => !word.startsWith('-') && !takesValue(args[at - 1] ?? '')) ?? '';
