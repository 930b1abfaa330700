import { mount } from "svelte";
import Story from "./Story.svelte";
import { mountPoint } from "./story";

mount(Story, { target: mountPoint() });
