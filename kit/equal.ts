export { equal, type Kind, kinds } from "../core/kinds/catalogue";
export { kindsEquating } from "../core/kinds/recognize";
export { comparedAs } from "../core/schema/compared-as";
