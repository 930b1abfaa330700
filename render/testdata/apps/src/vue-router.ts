// A hash router. The story is at #/tides, behind a guard and a lazy component.
import { createApp, defineComponent, h } from "vue";
import { createRouter, createWebHashHistory, RouterView } from "vue-router";
import { fetchStory, mountPoint, pause } from "./story";

const router = createRouter({
  history: createWebHashHistory(),
  routes: [
    { path: "/", component: defineComponent({ render: () => h("p", "Choose a guide.") }) },
    {
      path: "/tides",
      beforeEnter: () => pause(150),
      component: async () => {
        const story = await fetchStory();
        return defineComponent({ render: () => h("article", [h("h1", story.title), story.paragraphs.map((text) => h("p", text))]) });
      },
    },
  ],
});

createApp({ render: () => [h("p", "The harbour office publishes these guides for visiting boats. ".repeat(5)), h(RouterView)] })
  .use(router)
  .mount(mountPoint());
