<script lang="ts">
import { fetchStory, type Story } from "./story";

const pending: Promise<Story> = fetchStory();
</script>

{#await pending}
  <progress></progress>
{:then story}
  <h1>{story.title}</h1>
  {#each story.paragraphs as text (text)}<p>{text}</p>{/each}
{/await}
