// An introduction at once, then two requests one after the other, behind a
// fallback that has no words. React holds back what they bring for a moment.
import { Suspense, use } from "react";
import { createRoot } from "react-dom/client";
import { fetchStory, mountPoint } from "./story";

const story = fetchStory("/story.json?part=index").then(() => fetchStory());

function Body() {
  return use(story).paragraphs.map((text) => <p key={text}>{text}</p>);
}

createRoot(mountPoint()).render(
  <main>
    <h1>Tide tables for small boats</h1>
    <p>{"This guide is for skippers who are new to the estuary and its sands. ".repeat(30)}</p>
    <Suspense fallback={<hr />}>
      <Body />
    </Suspense>
  </main>,
);
