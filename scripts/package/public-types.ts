// The compiler's own declarations would name Lit and every other bundled library, which hosts do not have.
// So the public members' types are written out anew, down to the platform's.
import ts from 'typescript';
import type { ElementDeclaration } from './manifest.js';

export interface PublicTypes {
  /** By tag and then by member: its type, which for a method is a function's. */
  members: Map<string, Map<string, string>>;
  /** By name, the declarations of the project's types that those refer to. */
  named: Map<string, string>;
}

const EVENTS_FILE = 'components/shared/base/events.ts';
const EVENT_DETAILS = ['StatusDetail', 'SelectDetail', 'RangeDetail'];

export const docComment = (text = '') => (text ? `/** ${text.replace(/\s+/g, ' ')} */\n` : '');

class TypePrinter {
  readonly named = new Map<string, string>();
  readonly #names = new Map<ts.Type, string>();
  readonly #checker: ts.TypeChecker;

  constructor(readonly program: ts.Program) {
    this.#checker = program.getTypeChecker();
  }

  print(type: ts.Type): string {
    const symbol = type.aliasSymbol ?? (type.flags & ts.TypeFlags.Object ? type.symbol : undefined);
    const file = symbol?.declarations?.[0]?.getSourceFile();
    if (!symbol || !file || symbol.name.startsWith('__') || symbol.flags & ts.SymbolFlags.Method)
      return this.#spellOut(type);
    if (this.program.isSourceFileDefaultLibrary(file)) {
      const isPlain = !type.aliasSymbol && !this.#checker.isArrayType(type);
      return isPlain ? this.#withArguments(symbol.name, type) : this.#spellOut(type);
    }
    if (symbol.flags & ts.SymbolFlags.Class) throw new Error(`A public member exposes the class ${symbol.name}.`);
    const isGeneric = type.aliasTypeArguments ?? (type as ts.TypeReference).typeArguments?.length;
    return isGeneric ? this.#spellOut(type) : this.#name(symbol, type);
  }

  #name(symbol: ts.Symbol, type: ts.Type): string {
    const known = this.#names.get(type);
    if (known) return known;
    let name = symbol.name;
    for (let count = 2; this.named.has(name); count++) name = `${symbol.name}${count}`;
    this.#names.set(type, name);
    this.named.set(name, '');
    this.named.set(name, `${this.#comment(symbol)}type ${name} = ${this.#spellOut(type)};`);
    return name;
  }

  #withArguments(name: string, type: ts.Type): string {
    const { target } = type as Partial<ts.TypeReference>;
    const given = target ? this.#checker.getTypeArguments(type as ts.TypeReference) : [];
    const printed = given.slice(0, target?.typeParameters?.length ?? 0).map((each) => this.print(each));
    return printed.length > 0 ? `${name}<${printed.join(', ')}>` : name;
  }

  #spellOut(type: ts.Type): string {
    const checker = this.#checker;
    if (type.isUnion()) return this.#union(type.types);
    if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) return checker.typeToString(type);
    if (checker.isArrayType(type) || checker.isTupleType(type)) {
      const items = checker.getTypeArguments(type as ts.TypeReference).map((each) => this.print(each));
      return checker.isTupleType(type) ? `[${items.join(', ')}]` : `(${items[0]})[]`;
    }
    // Our few functions take and return only the platform's types.
    const signature = type.getCallSignatures().at(0);
    if (signature) return checker.signatureToString(signature, undefined, ts.TypeFormatFlags.WriteArrowStyleSignature);

    const properties = checker.getPropertiesOfType(type).map((property) => {
      const isOptional = property.flags & ts.SymbolFlags.Optional;
      const text = this.print(checker.getTypeOfSymbol(property));
      const written = isOptional ? `?: ${text.replace(/ \| undefined$/, '')}` : `: ${text}`;
      return `${this.#comment(property)}${JSON.stringify(property.name)}${written};\n`;
    });
    const indexes = checker
      .getIndexInfosOfType(type)
      .map((info) => `[key: ${this.print(info.keyType)}]: ${this.print(info.type)};\n`);
    return `{\n${[...properties, ...indexes].join('')}}`;
  }

  /** Sorted, since the compiler's order depends on what it happened to read first. */
  #union(types: ts.Type[]): string {
    const place = (text: string) => ['null', 'undefined'].indexOf(text);
    const texts = types.map((each) => this.print(each)).map((text) => (/^\(.*=>/.test(text) ? `(${text})` : text));
    const isBoolean = texts.includes('true') && texts.includes('false');
    const merged = new Set(texts.map((text) => (isBoolean ? text.replace(/^(true|false)$/, 'boolean') : text)));
    return [...merged].sort((a, b) => place(a) - place(b) || (a < b ? -1 : 1)).join(' | ');
  }

  #comment(symbol: ts.Symbol): string {
    return docComment(ts.displayPartsToString(symbol.getDocumentationComment(this.#checker)));
  }
}

export function readPublicTypes(elements: ElementDeclaration[]): PublicTypes {
  const pathOf = ({ tagName }: ElementDeclaration) => `components/${tagName}/define.ts`;
  const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile) as { config: { compilerOptions: object } };
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, '.');
  const program = ts.createProgram(elements.map(pathOf), { ...options, types: [], incremental: false });
  const checker = program.getTypeChecker();
  const printer = new TypePrinter(program);
  const exported = (path: string, name: string) => {
    const module = checker.getSymbolAtLocation(program.getSourceFile(path)!)!;
    return checker.getDeclaredTypeOfSymbol(checker.tryGetMemberInModuleExports(name, module)!);
  };

  for (const name of EVENT_DETAILS) printer.print(exported(EVENTS_FILE, name));
  const members = elements.map((element) => {
    const type = exported(pathOf(element), element.name);
    const typeOf = (name: string) => printer.print(checker.getTypeOfSymbol(type.getProperty(name)!));
    return [element.tagName, new Map(element.members!.map(({ name }) => [name, typeOf(name)]))] as const;
  });
  return { members: new Map(members), named: printer.named };
}
