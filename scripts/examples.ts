// The examples in a page of the manual.

export const blocksIn = (page: string): { language: string; text: string }[] =>
  Array.from(page.matchAll(/^```(\w*)\n(.*?)^```/gms), ([, language, text]) => ({ language, text }));

/** What follows `meshkiln` in each line of a shell block that runs it. */
export const commandsIn = (block: string): string[] =>
  block.split('\n').flatMap((line) => /^(?:\w+=\S+ |npx )?meshkiln (.*?)\s*(?:#.*)?$/.exec(line)?.[1] ?? []);

/** Each block whose first line is a comment that holds only a file's name, by that name. */
export const filesIn = (page: string): [name: string, text: string][] =>
  blocksIn(page).flatMap(({ text }) => {
    const name = /^(?:#|\/\/) (\w+\.\w+)\n/.exec(text)?.[1];
    return name ? [[name, text]] : [];
  });
