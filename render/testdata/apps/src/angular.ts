import "@angular/compiler";
import { Component, provideZonelessChangeDetection, signal } from "@angular/core";
import { bootstrapApplication } from "@angular/platform-browser";
import { fetchStory, type Story } from "./story";

@Component({
  selector: "app-root",
  template: `@if (story(); as story) {
    <h1>{{ story.title }}</h1>
    @for (text of story.paragraphs; track text) {
      <p>{{ text }}</p>
    }
  }`,
})
class App {
  readonly story = signal<Story | undefined>(undefined);

  constructor() {
    void fetchStory().then((story) => this.story.set(story));
  }
}

void bootstrapApplication(App, { providers: [provideZonelessChangeDetection()] });
