// In the JavaScript of 2010, so that any browser runs it. docs/deployment.md lists the oldest.
window.isTooOld = !(
  window.CSS && CSS.supports("selector(:has(a))") && CSS.supports("color", "color-mix(in srgb, red, red)") &&
  "adoptedStyleSheets" in document && window.DecompressionStream
);
document.addEventListener("DOMContentLoaded", function () {
  document.getElementById("too-old").hidden = !window.isTooOld;
});
