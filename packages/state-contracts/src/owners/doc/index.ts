export { documentInHand } from './in-hand.js';
export { type LibraryDocument, library } from './library.js';
