// Writes the declarations that the entries' exports need, and none of the engine's or the command line's.

import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import ts from "typescript";
import { projectRoot, run } from "./run.js";

/** Each `types` path in the package's exports, from the folder of declarations. */
function entryFiles() {
  const { exports } = JSON.parse(readFileSync(join(projectRoot, "package.json"), "utf8"));
  return Object.values(exports).flatMap((entry) =>
    entry.import ? [relative("pkg/types", entry.import.types)] : [],
  );
}

/**
 * The statements of the entries, and every statement that those lead to.
 * @param {ts.Program} program
 */
function publicStatements(program) {
  const checker = program.getTypeChecker();
  const entries = program.getRootFileNames().flatMap((file) => program.getSourceFile(file)?.statements ?? []);
  const statements = new Set(entries);

  /** @param {ts.Symbol | undefined} symbol */
  function keep(symbol) {
    for (const declaration of symbol?.declarations ?? []) {
      if (ts.isSourceFile(declaration)) declaration.statements.forEach((each) => statements.add(each));
      else statements.add(ts.findAncestor(declaration, ({ parent }) => ts.isSourceFile(parent)));
    }
    if (symbol?.flags & ts.SymbolFlags.Alias) keep(checker.getImmediateAliasedSymbol(symbol));
  }

  /** @param {ts.Node} node */
  function visit(node) {
    if (ts.isIdentifier(node)) keep(checker.getSymbolAtLocation(node));
    if (ts.isExportDeclaration(node) && !node.exportClause) {
      keep(checker.getSymbolAtLocation(node.moduleSpecifier));
    }
    ts.forEachChild(node, visit);
  }

  for (const statement of statements) visit(statement);
  return statements;
}

/** @param {string} out */
export function buildTypes(out) {
  const everything = join(out, "all-types");
  const options = ["--noEmit", "false", "--noCheck", "--declaration", "--emitDeclarationOnly"];
  run("tsc", [...options, "--rootDir", "pkg-template", "--outDir", everything]);

  const entries = entryFiles().map((file) => join(everything, file));
  const program = ts.createProgram(entries, { module: ts.ModuleKind.NodeNext, noLib: true, types: [] });
  const statements = publicStatements(program);
  for (const file of program.getSourceFiles()) {
    const path = relative(everything, file.fileName);
    const kept = file.statements.filter((statement) => statements.has(statement));
    if (path.startsWith("..") || kept.length === 0) continue;
    // Without an export statement, a file of declarations exports even those that are not marked.
    const text = `${kept.map((statement) => statement.getFullText()).join("")}\nexport {};\n`;
    for (const folder of ["types", "cjs/types"]) {
      mkdirSync(dirname(join(out, folder, path)), { recursive: true });
      writeFileSync(join(out, folder, path), text.trimStart());
    }
  }
  rmSync(everything, { recursive: true });
}
