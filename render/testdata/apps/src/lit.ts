import { html, LitElement } from "lit";
import { until } from "lit/directives/until.js";
import { fetchStory } from "./story";

class StoryCard extends LitElement {
  override render() {
    return html`<article><h1><slot name="title"></slot></h1><slot></slot></article>`;
  }
}

class TideStory extends LitElement {
  override render() {
    const card = fetchStory().then(
      (story) =>
        html`<story-card>${story.paragraphs.map((text) => html`<p>${text}</p>`)}<span slot="title">${story.title}</span></story-card>`,
    );
    return html`${until(card)}`;
  }
}

customElements.define("story-card", StoryCard);
customElements.define("tide-story", TideStory);
