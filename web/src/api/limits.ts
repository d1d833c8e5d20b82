/** The most characters in each kind of text. The server checks them by the same file. */
export { default as LONGEST } from "../../../src/sobretaula/core/longest.json";
