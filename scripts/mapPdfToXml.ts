// `glyphmend map-xml` under the name of the tool that it replaces.
import * as command from "./commands/map-xml.ts";
import { runCommand } from "./lib/command.ts";

runCommand(command, process.argv.slice(2));
