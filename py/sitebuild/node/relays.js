// Sends each indirect call in Pyodide's binary through a relay, one function for each signature.
//
// Chromium optimises an indirect call for the targets that it has seen there, and starts again when
// another comes. Python's interpreter is one huge function with over a hundred such calls, so in
// its first seconds it would be optimised six times, and run slowly in between. A relay soon sees
// too many targets for the browser to guess.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import binaryen from "binaryen";

const [source, target] = process.argv.slice(2);
const WASM = "pyodide.asm.wasm";
// Binaryen's script cannot walk an expression, so these name the parts that one may have.
const PARTS = "body condition ifTrue ifFalse value ptr left right target dest source size".split(" ");
const LISTS = ["children", "operands", "catchBodies"];
const { ConstId, NopId, PopId, RefNullId, UnreachableId } = binaryen;
const LEAVES = new Set([ConstId, NopId, PopId, RefNullId, UnreachableId]);

const module = binaryen.readBinary(readFileSync(join(source, WASM)));
const features = JSON.parse(readFileSync(join(source, "features.json"), "utf8"));
module.setFeatures(features.reduce((all, name) => all | binaryen.Features[name], 0));

/** The name of the function that takes a call's arguments and then its target, and makes the call. */
function relayFor({ table, params, results }) {
  const name = `relay ${table} ${params} ${results}`;
  if (!module.getFunction(name)) {
    const types = [...binaryen.expandType(params), binaryen.i32];
    const operands = types.map((type, index) => module.local.get(index, type));
    const callee = operands.pop();
    const call = module.call_indirect(table, callee, operands, params, results);
    module.addFunction(name, binaryen.createType(types), results, [], call);
  }
  return name;
}

// A call's or a branch's `target` is a name, and any other part is the number of an expression.
function withRelays(reference) {
  if (LEAVES.has(binaryen.getExpressionId(reference))) return reference;
  const expression = binaryen.Expression(reference);
  for (const part of PARTS)
    if (expression[part] && typeof expression[part] === "number")
      expression[part] = withRelays(expression[part]);
  for (const list of LISTS) if (expression[list]) expression[list] = expression[list].map(withRelays);
  if (expression.id !== binaryen.CallIndirectId) return reference;
  const { operands, target: callee, results } = expression;
  return module.call(relayFor(expression), [...operands, callee], results);
}

const functions = Array.from({ length: module.getNumFunctions() }, (_, index) =>
  binaryen.Function(module.getFunctionByIndex(index)),
);
for (const each of functions) if (each.body) each.body = withRelays(each.body);
if (!module.validate()) throw new Error("The relays have made the binary invalid.");
writeFileSync(join(target, WASM), module.emitBinary());
