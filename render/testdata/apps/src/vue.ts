import { createApp, h, ref } from "vue";
import { fetchStory, mountPoint, type Story } from "./story";

createApp({
  setup() {
    const story = ref<Story>();
    void fetchStory().then((fetched) => (story.value = fetched));
    return () => [
      h("nav", h("a", { href: "/marinas" }, "Marina directory")),
      h("main", story.value ? [h("h1", story.value.title), story.value.paragraphs.map((text) => h("p", text))] : "Loading…"),
    ];
  },
}).mount(mountPoint());
