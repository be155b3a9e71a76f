// A message that names a setting keeps it as data, so that each shell can call the setting by its own name for it.

/** A setting by its key in the options, such as `headerRow`, perhaps with the value to give it. */
export interface Setting {
  setting: string;
  value?: string;
  /** For a setting that each column has, such as its type. */
  column?: string;
}

export type Message = (string | Setting)[];

/** A template tag: message`Correct ${{ setting: 'headerRow' }}.` Other messages can be placed in it. */
export function message(
  texts: TemplateStringsArray,
  ...values: (string | number | Setting | Message)[]
): Message {
  return texts.flatMap((text, i) => {
    const value = values.at(i) ?? [];
    return [text, typeof value === 'number' ? String(value) : value].flat();
  });
}

/** The command line's spelling of a setting, without the dashes in front. */
export function flagOf(key: string): string {
  return key.replace(/(?<=[a-z])[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

function asFlag({ setting, value, column }: Setting): string {
  const argument = column === undefined ? value : `${column}=${value}`;
  if (argument === undefined) return `--${flagOf(setting)}`;
  return `--${flagOf(setting)} ${/^[\w.,=-]+$/.test(argument) ? argument : JSON.stringify(argument)}`;
}

/** The message as text. Settings are flags, unless the shell has its own names for them. */
export function spell(text: string | Message, nameOf: (setting: Setting) => string = asFlag): string {
  return [text]
    .flat()
    .reduce<string>((all, part) => all + (typeof part === 'string' ? part : nameOf(part)), '');
}
