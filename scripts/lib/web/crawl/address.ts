// Keeps fetches away from private addresses. Judging the very addresses that the socket gets leaves no gap for a
// name to change its answer in.
import { lookup } from "node:dns/promises";
import { isIP, type LookupFunction } from "node:net";
import { domainToASCII } from "node:url";
import ipaddr from "ipaddr.js";
import { InputError } from "../../base/errors.ts";

export type Resolver = (hostname: string) => Promise<string[]>;

export interface AddressPolicy {
  /** Whether this host may have a private, loopback or link-local address. */
  allows(url: URL): boolean;
  /** How to allow one, for the message. */
  remedy: string;
  resolve?: Resolver;
}

export class PrivateAddressError extends InputError {
  override name = "PrivateAddressError";

  constructor(hostname: string, remedy: string) {
    super(`${hostname} has a private, loopback or link-local address. ${remedy}`);
  }
}

const GLOBAL_UNICAST = ipaddr.parseCIDR("2000::/3");

export function isPublic(address: string): boolean {
  const parsed = ipaddr.process(address);
  return parsed.range() === "unicast" && (parsed.kind() === "ipv4" || parsed.match(GLOBAL_UNICAST));
}

/** A name with a port matches that port only. */
export function hasHost(hosts: readonly string[], url: URL): boolean {
  const port = url.port || (url.protocol === "https:" ? "443" : "80");
  return hosts.some((host) => {
    const [, name, itsPort = port] = /^(.*?)(?::(\d+))?$/s.exec(host.trim()) ?? [];
    return domainToASCII(name) === url.hostname && itsPort === port;
  });
}

/** A socket resolves no name where the URL holds an address, so that is judged beforehand. */
export function refusePrivateLiteral(url: URL, policy: AddressPolicy): void {
  const address = url.hostname.replace(/^\[|\]$/g, "");
  if (isIP(address) && !isPublic(address)) throw new PrivateAddressError(address, policy.remedy);
}

async function systemResolver(hostname: string): Promise<string[]> {
  return (await lookup(hostname, { all: true })).map(({ address }) => address);
}

export function lookupFor(policy: AddressPolicy, publicOnly: boolean): LookupFunction {
  return (hostname, options, callback) => {
    (policy.resolve ?? systemResolver)(hostname).then(
      (addresses) => {
        const all = addresses.map((address) => ({ address, family: isIP(address) }));
        if (publicOnly && !addresses.every(isPublic)) callback(new PrivateAddressError(hostname, policy.remedy), []);
        else if (options.all) callback(null, all);
        else callback(null, all[0].address, all[0].family);
      },
      (error) => callback(error, []),
    );
  };
}
