#!/usr/bin/env node
// `glyphmend map-xml` under the name of the tool that it replaces.
import * as command from "./commands/map-xml.ts";
import { runCommand } from "./lib/command.ts";

await runCommand(command, process.argv.slice(2));
