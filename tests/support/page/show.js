/** Adds the `<output>` that the test waits for, with what `work` returns or throws. */
export async function show(work) {
  const output = document.createElement("output");
  try {
    output.textContent = await work();
  } catch (error) {
    output.textContent = String(error);
  }
  document.body.append(output);
}
