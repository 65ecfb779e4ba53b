// Random stores and SPARQL queries over a vocabulary so small that pages repeat one another's triples.
// They leave out what Oxigraph answers against the specification: a bare `|` path, a path of no length from a constant,
// a subquery within GRAPH ?g or EXISTS, sameTerm of a variable with itself, and COUNT(DISTINCT *) over blank nodes.
// Oxigraph also errs on about one in a thousand of the rest, so judge a difference under a new seed by the specification.
import * as fc from "fast-check";

export const BASE = "http://e.org/";
export const PAGES = ["p", "q", "r"].map((name) => BASE + name);

const of = fc.constantFrom;
const text = (parts, ...values) => fc.tuple(...values).map((drawn) => String.raw(parts, ...drawn));
const many = (item, maxLength, between) => fc.array(item, { minLength: 1, maxLength }).map((all) => all.join(between));

const node = of(":a", ":b", ":c");
const property = of(":p", ":q");
const literal = of('"x"', '"x"@en', '"धर्म"', "1", "2", "2.5");
const graphName = of(...PAGES.map((page) => `<${page}#graph>`));
const variable = of("?x", "?y", "?z");

/** Turtle for each page. */
export const stores = fc.tuple(
  ...PAGES.map(() => many(text`${node} ${property} ${fc.oneof(node, literal)} .`, 9, "\n")),
);

const subject = fc.oneof(variable, variable, variable, node, of("[]"));
const object = fc.oneof(variable, variable, variable, node, literal);
const path = fc.oneof(
  text`${property}${of("/", "/^")}${property}`,
  text`${of("^", "!", "!^")}${property}`,
  text`${of(":p", "(:p/:q)", "(:p|^:q)")}+`,
);
const triple = fc.oneof(
  { weight: 8, arbitrary: text`${subject} ${fc.oneof(property, property, of("?p"), path)} ${object} .` },
  text`${variable} ${of(":p", "(:p/:q)", "(:p|:q)")}${of("*", "?")} ${variable} .`,
);
const test = fc.oneof(
  text`${of("BOUND", "!BOUND", "isIRI", "isLiteral", "isNumeric")}(${variable})`,
  text`${variable} ${of("=", "!=")} ${fc.oneof(node, of("1"))}`,
  text`${variable} > 1`,
  text`${of("sameTerm", "!sameTerm")}(?x, ${of("?y", "?z")})`,
  text`${variable} ${of("IN", "NOT IN")} (:a, :b)`,
  text`LANG(${variable}) = "en"`,
);
const triples = many(triple, 2, " ");
const { group } = fc.letrec((tie) => ({
  group: fc.oneof(
    { maxDepth: 2 },
    triples,
    text`${triple} ${of("OPTIONAL", "MINUS", "")} { ${tie("group")} }`,
    text`${tie("group")} FILTER ${of("", "NOT")} EXISTS { ${triples} }`,
    text`${triples} OPTIONAL { ${triple} FILTER(${test}) }`,
    text`{ ${triples} BIND(COALESCE(${variable}, :c) AS ?w) }`,
    text`GRAPH ?g { ${triples} }`,
    text`{ ${tie("group")} } ${of("UNION", "OPTIONAL", "")} { ${tie("group")} }`,
    text`GRAPH ${graphName} { ${tie("group")} }`,
    text`${tie("group")} FILTER(${test})`,
    text`VALUES ${variable} { ${many(fc.oneof(node, of("UNDEF")), 2, " ")} } ${tie("group")}`,
    text`{ SELECT ${of("", "DISTINCT")} ${variable} { ${tie("group")} } }`,
    text`{ SELECT ?x (COUNT(*) AS ?z) { ${tie("group")} } GROUP BY ?x }`,
  ),
}));
const dataset = fc.oneof(of(""), of(""), of(""), many(text`FROM ${of("", "NAMED")} ${graphName}`, 3, " "));
const where = text`${dataset} { ${group} }`;

export const queries = text`PREFIX : <${of(BASE)}> ${fc.oneof(
  text`SELECT ${of("*", "*", "DISTINCT ?x", "?y ?x")} ${where}`,
  text`SELECT (COUNT(${of("*", "?x", "DISTINCT ?y")}) AS ?n) ${where}`,
  text`SELECT ?x (COUNT(${of("*", "?y")}) AS ?n) ${where} GROUP BY ?x ${of("", "HAVING(COUNT(*) > 1)")}`,
  text`ASK ${where}`,
  text`CONSTRUCT { ?x :r ?y } ${where}`,
)}`;

const number = of("1", "-3", "2.5", "-2.5", "0.1", "19.99", "xsd:double(10)", "?unbound", '"1"');
const string = of('""', '"a-b"', '"A b"@en', '"b"', '"b"@en-gb', '"धर्म १𝔸"', '" 7"', ":a");
const date = of(
  ...["2020-02-29T23:30:01.5-05:30", "2020-03-01T05:00:01.5Z", "1999-12-31T00:00:00Z"].map(
    (d) => `"${d}"^^xsd:dateTime`,
  ),
);
const { expression } = fc.letrec((tie) => ({
  expression: fc.oneof(tie("number"), tie("string"), tie("truth")),
  number: fc.oneof(
    { maxDepth: 2 },
    number,
    text`(${tie("number")} ${of("+", "-")} ${tie("number")})`,
    text`(${number} ${of("* 3", "* -0.5", "/ 0", "/ 2", "/ 0.5")})`,
    text`${of("ABS", "CEIL", "FLOOR", "ROUND", "xsd:integer", "xsd:decimal", "xsd:double")}(${tie("number")})`,
    text`${of("YEAR", "MONTH", "DAY", "HOURS", "MINUTES", "SECONDS")}(${date})`,
    text`STRLEN(${tie("string")})`,
  ),
  string: fc.oneof(
    { maxDepth: 2 },
    string,
    text`${of("STR", "LANG", "UCASE", "LCASE", "ENCODE_FOR_URI", "MD5", "DATATYPE")}(${tie("string")})`,
    text`${of("CONCAT", "STRBEFORE", "STRAFTER", "COALESCE")}(${tie("string")}, ${string})`,
    text`SUBSTR(${tie("string")}, ${of("1", "2", "2, 1", "7, 9")})`,
    text`REPLACE(${tie("string")}, ${of('"(b)", "[$1]"', '"a", "", "i"', '"\\\\d", "#"', '"\\\\w+", "$0$0"')})`,
    text`${of("TZ", "TIMEZONE")}(${date})`,
    text`IF(${tie("truth")}, ${string}, ${number})`,
  ),
  truth: fc.oneof(
    { maxDepth: 2 },
    of("true", "false", "?unbound"),
    ...[number, string, date].map((term) => text`(${term} ${of("=", "!=")} ${term})`),
    ...[number, date].map((term) => text`(${term} ${of("<", "<=", ">", ">=")} ${term})`),
    text`(${tie("truth")} ${of("&&", "||")} ${tie("truth")})`,
    text`${of("CONTAINS", "STRSTARTS", "STRENDS")}(${tie("string")}, ${string})`,
    text`(${number} ${of("IN", "NOT IN")} (${number}, ${number}))`,
  ),
}));
export const expressions = expression;
