// Real browsers, for which nothing exists but the loopback address.
import { launch } from "puppeteer-core";
import { findProgram, needs } from "./programs.ts";

const LAUNCHERS = {
  chromium: () => ({
    browser: "chrome",
    args: [
      "--no-sandbox",
      "--disable-background-networking",
      "--disable-component-update",
      "--no-proxy-server",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  }),
  "firefox-esr": () => ({
    browser: "firefox",
    extraPrefsFirefox: { "network.dns.disabled": true, "network.proxy.type": 0 },
  }),
};

/** Each browser's program, with the options for a test that needs it. */
export const BROWSERS = Object.keys(LAUNCHERS).map((name) => ({ name, options: needs(name) }));

/** A Puppeteer browser that saves what it downloads in the folder `downloads`. The caller closes it. */
export function startBrowser(name: string, downloads?: string) {
  const settings = LAUNCHERS[name]();
  if (downloads && settings.extraPrefsFirefox) {
    Object.assign(settings.extraPrefsFirefox, { "browser.download.folderList": 2, "browser.download.dir": downloads });
  } else if (downloads) settings.downloadBehavior = { policy: "allow", downloadPath: downloads };
  return launch({ ...settings, executablePath: findProgram(name), timeout: 120_000 });
}
