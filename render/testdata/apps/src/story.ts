export interface Story {
  title: string;
  paragraphs: string[];
}

export async function fetchStory(path = "/story.json"): Promise<Story> {
  const response = await fetch(path);
  return (await response.json()) as Story;
}

export function mountPoint(): HTMLElement {
  const element = document.querySelector<HTMLElement>("#root, #app");
  if (!element) throw new Error("the page has no mount point");
  return element;
}

export const pause = (milliseconds: number) => new Promise<void>((resolve) => setTimeout(resolve, milliseconds));
