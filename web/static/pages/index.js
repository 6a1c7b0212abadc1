// The sheets that the shell opens. They are fetched once the game is drawn, so as not to delay it.

export { logPage } from "./log.js";
export { menuPage } from "./menu.js";
export { peoplePage } from "./people.js";
export { pickerPage } from "./picker.js";
export { rulesPage } from "./rules.js";
