export { remember } from "../memo.ts";
