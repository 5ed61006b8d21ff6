// matrix-js-sdk, the library under Element, as a person's client that accepts only signed devices.
// Each line on stdin is [name, ...arguments]; each line on stdout is {result} or {error}.
const readline = require("node:readline");
const { pathToFileURL } = require("node:url");

for (const level of ["log", "trace", "debug", "info", "warn"]) console[level] = () => {};
const load = (name) => import(pathToFileURL(require.resolve(`matrix-js-sdk/lib/${name}`)));

let client, crypto, recovery, authenticate;

async function createSecretStorage() {
  recovery = await crypto.createRecoveryKeyFromPassphrase();
  await crypto.bootstrapSecretStorage({
    setupNewSecretStorage: true,
    setupNewKeyBackup: true,
    createSecretStorageKey: async () => recovery,
  });
  return recovery.encodedPrivateKey;
}

const actions = {
  async start(baseUrl, user, password) {
    const sdk = await load("matrix.js");
    const auth = { type: "m.login.password", identifier: { type: "m.id.user", user }, password };
    authenticate = (request) => request(auth);
    const login = await sdk.createClient({ baseUrl }).loginRequest(auth);
    client = sdk.createClient({
      baseUrl,
      userId: user,
      deviceId: login.device_id,
      accessToken: login.access_token,
      cryptoCallbacks: {
        getSecretStorageKey: async ({ keys }) => [Object.keys(keys)[0], recovery.privateKey],
      },
    });
    await client.initRustCrypto({ useIndexedDB: false });
    crypto = client.getCrypto();
    const synced = new Promise((resolve) => client.once("sync", resolve));
    await client.startClient({ disablePresence: true, initialSyncLimit: 100 });
    await synced;
    return login.device_id;
  },

  async createIdentity() {
    await crypto.bootstrapCrossSigning({ authUploadDeviceSigningKeys: authenticate });
    const { OnlySignedDevicesIsolationMode } = await load("crypto-api/index.js");
    crypto.setDeviceIsolationMode(new OnlySignedDevicesIsolationMode());
    return createSecretStorage();
  },

  async resetIdentity() {
    await crypto.resetEncryption(authenticate);
    return createSecretStorage();
  },

  rooms: () => Object.fromEntries(client.getRooms().map((room) => [room.roomId, room.getMyMembership()])),

  join: async (room) => void (await client.joinRoom(room)),

  audience: async (room) =>
    (await client.getRoom(room).getEncryptionTargetMembers()).map((each) => each.userId),

  async send(room, content) {
    // A person types long after their client has heard of new devices; a test does not.
    await actions.refreshDevices(room);
    return (await client.sendMessage(room, content)).event_id;
  },

  async refreshDevices(room) {
    const members = await client.getRoom(room).getEncryptionTargetMembers();
    const UserId = crypto.olmMachine.userId.constructor;
    const request = crypto.olmMachine.queryKeysForUsers(members.map((each) => new UserId(each.userId)));
    await crypto.outgoingRequestProcessor.makeOutgoingRequest(request);
  },

  discardSession: (room) => crypto.forceDiscardSession(room),

  async messages(room) {
    const events = client.getRoom(room).getLiveTimeline().getEvents();
    const messages = [];
    for (const event of events.filter((each) => !each.isState())) {
      if (event.isDecryptionFailure()) await event.attemptDecryption(crypto, { isRetry: true });
      await client.decryptEventIfNeeded(event);
      const readable = !event.isDecryptionFailure();
      messages.push({
        id: event.getId(),
        sender: event.getSender(),
        encrypted: event.isEncrypted(),
        content: readable ? event.getContent() : null,
        warned: Boolean((await crypto.getEncryptionInfoForEvent(event))?.shieldColour),
        notifies: Boolean(client.getPushActionsForEvent(event, true)?.notify),
      });
    }
    return messages;
  },

  // Left to itself, the client does this up to ten seconds later.
  async backUpKeys() {
    for (let request; (request = await crypto.olmMachine.backupRoomKeys()); ) {
      await crypto.outgoingRequestProcessor.makeOutgoingRequest(request);
    }
  },
};

(async () => {
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const [name, ...parameters] = JSON.parse(line);
    let answer;
    try {
      answer = { result: (await actions[name](...parameters)) ?? null };
    } catch (error) {
      answer = { error: String(error.stack ?? error) };
    }
    process.stdout.write(JSON.stringify(answer) + "\n");
  }
  process.exit(0);
})();
