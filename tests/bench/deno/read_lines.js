// DSPy's interpreter takes this one function from Deno's website. With it here, package registries are enough.
export async function* readLines(source) {
  let unfinished = "";
  for await (const text of source.readable.pipeThrough(new TextDecoderStream())) {
    const lines = (unfinished + text).split("\n");
    unfinished = lines.pop();
    yield* lines;
  }
}
