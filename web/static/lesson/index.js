// What the shell imports. docs/lessons.md explains lessons.

export { lessonBar } from "./bar.js";
export { hasSetUp, setUpSteps } from "./set-up.js";
