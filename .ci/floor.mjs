// The oldest browsers that the panel runs in. web/static/floor.js turns older ones away.
export const FLOOR = ["safari 16.0", "ios_saf 16.0", "chrome 108", "firefox 121"];
