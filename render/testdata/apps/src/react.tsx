import { useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { fetchStory, mountPoint, type Story } from "./story";

function App() {
  const [story, setStory] = useState<Story>();
  useEffect(() => void fetchStory().then(setStory), []);
  return (
    <>
      <nav>
        <a href="/">Home</a> <a href="/marinas">Marina directory</a>
      </nav>
      <main>
        {story ? <h1>{story.title}</h1> : <p>Loading…</p>}
        {story?.paragraphs.map((text) => (
          <p key={text}>{text}</p>
        ))}
      </main>
    </>
  );
}

createRoot(mountPoint()).render(<App />);
