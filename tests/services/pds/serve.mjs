// Runs a Bluesky PDS with a PLC directory of its own, prints its address, and stops when its input closes.
import { networkInterfaces } from 'node:os';
import { TestNetworkNoAppView } from '@atproto/dev-env';

if (
  Object.values(networkInterfaces())
    .flat()
    .some(({ internal }) => !internal)
) {
  console.error('This server listens on every interface. Run it through `npm run test:services`, which confines it.');
  process.exit(1);
}

// Left at their defaults, these name hosts that the PDS would call.
const OTHER_HOSTS = ['bskyAppViewUrl', 'bskyAppViewDid', 'bskyAppViewCdnUrlPattern', 'modServiceUrl', 'modServiceDid'];

const network = await TestNetworkNoAppView.create({
  pds: { ...Object.fromEntries(OTHER_HOSTS.map((key) => [key, undefined])), rateLimitsEnabled: true },
});
console.log(`http://127.0.0.1:${network.pds.port}`);
process.stdin.resume().on('end', () => process.exit());
