import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { adopted, bridged, managed, stackExport, tfstate } from "./adopt-support";

const vm = { id: "urn:vcloud:vm:1", name: "web1" };
const argsOf = (attributes) => adopted(tfstate(managed("vcd_vm", "it", { ...vm, ...attributes }))).declared.it.args;
const base64 = (text) => Buffer.from(text).toString("base64");
const words = (text) => text.trim().split(/\s+/);

const TELLING_KEYS =
  words(`dbPass db_pwd api_token_prod DB_PASSWORD adminpassword guestinfo.root.pw rootpw ansible_ssh_pass
  ansible_become_pass PGPASSWORD passPhrase Pass2 APIKey x-api-key apikey2 privateKeyPem client_secret secret_id SECRET_KEY_BASE
  aws_access_key licenseKey storage_account_key wifi.psk snmp_community dbCredentials basicAuth user_data guestinfo.userdata
  sim_pin mot_de_passe mdpAdmin Kennwort DBPWD connection_string tls.key bindpw password_sql_server pAsSwOrD`);

const HARMLESS_KEYS =
  words(`role bypass compass passenger passthrough author keyboard monkey key tokenizer secretary ssh_authorized_keys
  public_key password_file token_url secret_name kms_key_id password_max_age spinner power pattern hostname`);

// Tokens are joined here, so that no scanner takes this file for a leak.
const FILLER = "a1B2c3D4e5F6g7H8i9J0";

const TELLING_TEXTS = [
  '{"db": {"password": "hush"}}',
  JSON.stringify({ config: JSON.stringify({ dbPass: "hush" }) }),
  '[{"value": "hush", "name": "DB_PASSWORD"}]',
  "env:\r\n  - name: API_TOKEN\r\n    value: hush\r\n",
  "db:\n  password: >-\n    hush\n",
  "tokens:\n  - hush\n",
  "# old password: hush\nport: 22",
  "\ufeff[db]\r\nPwd = hush\r\n",
  "Server=db;Uid=sa;Pwd=hush;",
  "API Key: hush",
  "<AdministratorPassword><Value>hush</Value></AdministratorPassword>",
  '<Property oe:key="password" oe:value="hush"/>',
  "export DB_PASS='hush hush'",
  '$env:ApiToken = "hush"',
  "ENV['SECRET'] = 'hush'",
  "define('DB_PASSWORD', 'hush');",
  `DB_PASS=\${DB_PASS:-hush}`,
  "sed -i s/old/db_password=hush/ app.ini",
  "/prod/db/password: hush",
  'password = """hush"""',
  "password: {{ prefix }}hush",
  '[{"Name": "/app/db/password", "Value": "hush"}]',
  `https://${FILLER}@git.example/ops/site.git`,
  "join --token hush",
  '["--password", "hush"]',
  "setup.exe /password:hush",
  "requirepass hush",
  "the root password is hush-1",
  "echo root:hush | chpasswd",
  "echo hush | passwd --stdin root",
  "net user admin hush /add",
  "mysql -u root -phush",
  "docker login -u me -p hush",
  "curl -s -u me:hush http://localhost/",
  "curl -H 'Authorization: Bearer hush' http://localhost/",
  "CREATE USER a IDENTIFIED BY 'hush';",
  "CREATE ROLE a WITH PASSWORD 'hush';",
  "machine git.example login me password hush",
  "postgres://app:hush@db.example:5432/app",
  "redis://:hush@cache",
  "amqp://me@corp:hu/sh@queue",
  "https://files.example/a?sv=1&sig=hush",
  "jdbc:oracle:thin:app/hush@db:1521/x",
  "app:hush@tcp(db:3306)/app",
  ...["RSA PRIVATE KEY", "OPENSSH PRIVATE KEY", "PGP PRIVATE KEY BLOCK"].map((kind) => `-----BEGIN ${kind}-----\nhush`),
  ...["ghp_", "glpat-", "xoxb-", "sk_live_", "hvs.", "AIza"].map((prefix) => `use ${prefix}${FILLER}`),
  `AKIA${"A1".repeat(8)}`,
  `eyJ${FILLER}.eyJ${FILLER}.${FILLER}`,
  `https://hooks.slack.com/services/${FILLER}`,
  `$6$salt$${FILLER}`,
  "$ANSIBLE_VAULT;1.1;AES256\n6162",
  "((secret:v1:hush))",
  base64("#!/bin/sh\nPASSWORD=hush\n"),
  gzipSync("PASSWORD=hush").toString("base64"),
];

const HARMLESS_TEXTS = [
  "Password reset service for the shop",
  "Issues tokens for the API; see https://auth.example.com:8443/docs?page=2",
  "Second pass of the import, owner ann@example.com",
  "The password is rotated monthly.",
  "#!/bin/sh\nmkdir -p /srv/app && cd $PWD\ngrep app /etc/passwd > /tmp/users\nssh -p 22 git@git.example\n",
  "PasswordAuthentication no\nssh_pwauth: false\n",
  'db_password: "{{ vault_db_password }}"\npassword_file: /run/db\nport: 5432',
  "mysql --password=$DB_PASSWORD",
  '{"password": "", "tags": [{"key": "team", "value": "shop"}]}',
  "ssh://git@git.example:2222/ops/site.git",
  "http://proxy.example:3128/ann@example.com",
  "Basic configuration of a bearer network",
  "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIGV4YW1wbGVleGFtcGxlZXhhbXBsZWV4YW1wbGUx deploy",
  "ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAABAQ+c9Pw== ann@desk",
  "-----BEGIN CERTIFICATE-----\nMIIBszCCAVmgAwIBAgIU\n-----END CERTIFICATE-----",
  base64("#!/bin/sh\necho hello\n"),
];

describe("adopt: credentials that the state does not mark", () => {
  const isReadable = (key) => argsOf({ guest_properties: { [key]: "hush" } }).guestProperties[key] === "hush";
  const isTextReadable = (text) => argsOf({ description: text }).description === text;

  it("knows a key in any spelling", () => assert.deepEqual(TELLING_KEYS.filter(isReadable), []));
  it("leaves other keys readable", () => assert.deepEqual(HARMLESS_KEYS.filter(isReadable), HARMLESS_KEYS));
  it("knows a credential inside a text", () => assert.deepEqual(TELLING_TEXTS.filter(isTextReadable), []));
  it("leaves other texts readable", () =>
    assert.deepEqual(
      HARMLESS_TEXTS.filter((text) => !isTextReadable(text)),
      [],
    ));

  it("hides the value of a pair, and not its name or its neighbours", () => {
    const { metadataEntries, guestProperties } = argsOf({
      metadata_entry: [
        { key: "dbPass", value: "hush" },
        { key: "tier", value: "gold" },
      ],
      guest_properties: { "env.1.name": "DB_PWD", "env.1.value": "hush", "env.2.name": "TZ", "env.2.value": "UTC" },
    });
    assert.deepEqual(
      [...metadataEntries.map(({ value }) => value), ...Object.values(guestProperties)],
      ["<itMetadataEntries0Value>", "gold", "DB_PWD", "<itGuestPropertiesEnv1Value>", "TZ", "UTC"],
    );
  });

  it("replaces a string where it stands, and a map whole for a number, which config would turn into text", () => {
    const deployment = (inputs) => {
      const given = { name: "fern", projectId: "p", catalogItemId: "c", inputs };
      return adopted(stackExport(bridged("vra:index/deployment:Deployment", "it", "1", given)));
    };
    assert.deepEqual(deployment({ env: [{ name: "TOKEN", value: "hush" }], size: 2 }).declared.it.args.inputs, {
      env: [{ name: "TOKEN", value: "<itInputsEnv0Value>" }],
      size: 2,
    });
    assert.match(deployment({ pin: 4821 }).text, /inputs: config\.requireSecretObject<any>\("itInputs"\)/);
  });
});
