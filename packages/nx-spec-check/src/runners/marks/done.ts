import { isFunction, isReferenced, traverse, type Node } from '@babel/types';
import { namesOf } from '../../trace/test-calls.js';
import { functionOf, receiverOf, type Scope } from './scope.js';
import { holds, isNewPromise, nameOf, propertyOf } from './syntax.js';
import { isTest } from './test-places.js';

const ERROR_NAME = /^ex?$|(?<![a-z])err|Err|ERR|error|[eE]xception|[rR]eason/;

/**
 * Where a name is the means by which a test fails itself, the function that receives it. That is the test's `done`, or
 * the `reject` of a promise which the test returns or awaits.
 */
export function doneOwnerOf(name: Node, scope: Scope): Node | undefined {
  const receiver = receiverOf(name, scope);
  const [call, ...outer] = receiver?.scope ?? [];
  if (!isFunction(receiver?.node)) return undefined;
  const isAt = (param: Node | undefined) => nameOf(param) === nameOf(name);
  const { params } = receiver.node;
  if (isNewPromise(call)) return isAt(params[1]) && endsTest(outer) ? receiver.node : undefined;
  if (call?.type !== 'CallExpression' || !isTest(receiver) || !isAt(params.at(-1))) return undefined;
  // The parameters of a table's test are its cells, and those of a property its values.
  const isCell =
    nameOf(name) !== 'done' && namesOf(call.callee).some((each) => /^(?:each|for|prop)$/.test(each));
  return isCell ? undefined : receiver.node;
}

/** Whether the call at this place is the only use of a test's `done`, so that the test cannot pass without it. */
export function isOnlyEnd([call, ...scope]: Scope): boolean {
  if (call?.type !== 'CallExpression') return false;
  const test = receiverOf(call.callee, scope);
  if (!isFunction(test?.node) || !isTest(test)) return false;
  let uses = 0;
  traverse(test.node.body, (node, ancestors) => {
    const parent = ancestors.at(-1)?.node;
    if (parent && nameOf(node) === nameOf(call.callee) && isReferenced(node, parent)) uses++;
  });
  return uses === 1;
}

/** Whether an error only passes a failure on, as in `done(new Error(caught))`. */
export function quotesFailure(error: Node, scope: Scope): boolean {
  return holds(error, (part) => isFailure(part, scope));
}

/** Whether a test waits for the promise that stands here. */
function endsTest(scope: Scope): boolean {
  const [[parent], owner] = [scope, functionOf(scope)];
  const waits = parent === owner?.node || /^(?:AwaitExpression|ReturnStatement)$/.test(parent?.type ?? '');
  return waits && owner !== undefined && isTest(owner);
}

/** Whether a name is a parameter that gets a failure, rather than a result. */
function isFailure(name: Node, scope: Scope): boolean {
  const { node: receiver, scope: [call] = [] } = receiverOf(name, scope) ?? {};
  if (!isFunction(receiver)) return receiver !== undefined;
  const [method, first] = call?.type === 'CallExpression' ? [propertyOf(call.callee), call.arguments[0]] : [];
  const event = first?.type === 'StringLiteral' ? first.value : '';
  if (ERROR_NAME.test(nameOf(name)) || ERROR_NAME.test(event)) return true;
  if (method === 'then' && first === receiver) return false;
  // By Node's convention, and for a promise's other handlers, the failure comes first.
  return receiver.params.slice(0, 1).some((param) => holds(param, (part) => nameOf(part) === nameOf(name)));
}
