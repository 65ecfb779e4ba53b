// `glyphmend map-xml` under the name of the tool that it replaces.

import { runCommand } from "../lib/run/cli/command.ts";
import * as command from "./commands/map-xml.ts";

runCommand(command, process.argv.slice(2));
