// Names a construct by the way to it from a call's receiver or arguments, as `props.taskDefinition.taskRole` or
// `this/ServiceRole`. A dot reads a member, a slash goes to a child, and `/*Name` is a child that each call makes anew.
/** @type {any} */
const { Construct } = require('constructs');
const { isCfn } = require('./graph.cjs');
const { TYPES, classOf, isA, memoized, propertiesOf } = require('./types.cjs');
const { standInFor } = require('./calls.cjs');
const { MARK, cdk } = require('./world.cjs');

const MAX_MEMBERS = 3;

/** The members of a class that may hold a construct. Those that all its relatives have come first. */
const holdersOf = memoized((fqn) => {
  const holds = (/** @type {string} */ type = '') =>
    type in TYPES && !isA(type, 'core.Stack') && (isA(type, 'aws-ec2.Connections') || !!standInFor(type));
  const names = propertiesOf(fqn)
    .filter((slot) => holds(slot.type.fqn))
    .map((slot) => slot.name);
  const isCommon = (/** @type {string} */ name) => name === 'grantPrincipal' || name === 'connections';
  return [...names.filter(isCommon), ...names.filter((name) => !isCommon(name))];
});

/** @type {(object: any, name: string) => any} Getters throw for what a construct was not given. */
function read(object, name) {
  try {
    return object[name];
  } catch {
    return undefined;
  }
}

/** @type {(construct: any) => [string, any][]} `connections` stands for its security groups. */
function membersOf(construct) {
  if (isCfn(construct)) return [];
  /** @type {[string, any][]} */
  const members = holdersOf(classOf(construct)).flatMap((name) => {
    const value = read(construct, name);
    const held = (value instanceof cdk.aws_ec2.Connections ? [...value.securityGroups] : [value]).filter(
      Construct.isConstruct,
    );
    return held.map((/** @type {any} */ one) => /** @type {[string, any]} */ ([name, one]));
  });
  // A private field can be the only way to what a construct was given, as from a URL to its function.
  const isHidden = (/** @type {any} */ value) =>
    value instanceof cdk.Resource &&
    !value.node.scopes.includes(construct) &&
    members.every(([, member]) => member !== value);
  return [...members, ...Object.entries(construct).filter(([, value]) => isHidden(value))];
}

class Places {
  /**
   * @param {Map<any, string>} roots
   * @param {object} rules
   * @param {(construct: any) => boolean} rules.isMade Whether the call made it. It is then named as a child.
   * @param {(construct: any) => boolean} rules.isForeign Whether it is no business of this call.
   * @param {(construct: any) => boolean} [rules.mayAdopt] Whether the call could make one like it.
   */
  constructor(roots, { isMade, isForeign, mayAdopt = () => false }) {
    this.rules = { isMade, isForeign, mayAdopt };
    /** @type {Map<any, string | undefined>} */
    this.names = new Map(roots);
    /** @type {Map<any, string>} Those that are named as children, and that the call may have to make. */
    this.parts = new Map();
    let ring = [...roots.keys()].filter((root) => !isMade(root));
    for (let depth = 0; depth < MAX_MEMBERS; depth++) {
      ring = ring.flatMap((holder) =>
        membersOf(holder).flatMap(([name, member]) => {
          if (this.names.has(member) || isMade(member) || isDefaultPolicy(member)) return [];
          this.names.set(member, `${this.names.get(holder)}.${name}`);
          return [member];
        }),
      );
    }
    for (const [root, name] of roots) {
      const stack = cdk.Stack.of(root);
      if (!this.names.has(stack)) this.names.set(stack, `${name}.stack`);
    }
  }

  /** @type {(construct: any) => string | undefined} */
  of(construct) {
    if (!this.names.has(construct)) this.names.set(construct, this.asChild(construct));
    return this.names.get(construct);
  }

  /** @type {(construct: any) => string | undefined} */
  asChild(construct) {
    const { isMade, isForeign, mayAdopt } = this.rules;
    const { scope } = construct.node;
    const parent = scope && this.of(scope);
    if (parent && isDefaultPolicy(construct)) return `${parent}/DefaultPolicy`;
    // The handlers that a stack shares among its custom resources lead to nothing of the user's.
    const isShared = parent && cdk.Stack.isStack(scope) && !isMarked(construct);
    const isOurs = (/** @type {any} */ one) => isMade(one) || mayAdopt(one);
    if (!parent || isShared || isForeign(construct) || (isFresh(construct) && !isOurs(construct))) return undefined;
    const id = isFresh(construct) ? freshName(construct, isOurs) : construct.node.id.replace(/[^\w-]/g, '');
    const name = `${parent}/${id}`;
    if (isOurs(construct)) this.parts.set(construct, name);
    return name;
  }
}

/** @param {any} construct */
function isDefaultPolicy({ node }) {
  return node.id === 'DefaultPolicy' && !!node.scope.grantPrincipal;
}

/** @type {(construct: any) => boolean} */
const isMarked = ({ node }) => node.id.toLowerCase().includes(MARK);

/** @type {(construct: any) => boolean} Whether its id comes from an argument, a counter or a hash, which may have no digit. */
const isFresh = (construct) => isMarked(construct) || /\d|[A-F]{5}|^(GET|ANY)$/.test(construct.node.id);

/** @type {(construct: any, isOurs: (sibling: any) => boolean) => string} */
function freshName(construct, isOurs) {
  const kind = (/** @type {any} */ one) => TYPES[classOf(one)].name.replace(/^Cfn/, '');
  const alike = construct.node.scope.node.children.filter(
    (/** @type {any} */ sibling) => isOurs(sibling) && isFresh(sibling) && kind(sibling) === kind(construct),
  );
  const at = alike.indexOf(construct);
  return `*${kind(construct)}${at ? at + 1 : ''}`;
}

module.exports = { Places, membersOf, read };
