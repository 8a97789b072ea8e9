// Services to test, and a client that knows only docs/gallery-api.md.
const assert = require('assert'), crypto = require('crypto'), fs = require('fs'), http = require('http'), net = require('net');
const {spawn, execFileSync} = require('child_process');

const brickyard = process.env.BRICKYARD;
const sha256 = bytes => crypto.createHash('sha256').update(bytes).digest('hex');
const sleep = ms => new Promise(done => setTimeout(done, ms));
const running = new Set();
process.on('exit', () => running.forEach(child => child.kill('SIGKILL')));

async function until(what, condition) {
    for (const end = Date.now() + 60000; !(await condition()); await sleep(30))
        assert(Date.now() < end, `never: ${what}`);
}

function launch(program, words, options) {
    const child = spawn(program, words, options);
    running.add(child);
    child.log = '';
    for (const stream of [child.stdout, child.stderr])
        stream?.on('data', text => child.log += text);
    child.ended = new Promise(done => child.on('exit', code => { running.delete(child); done(code); }));
    return child;
}

async function startGallery(...words) {
    const child = launch(brickyard + '-gallery', ['--port', '0', ...words]);
    await until('listening', () => {
        assert(child.exitCode === null, child.log);
        return /listening on .*\n/.test(child.log);
    });
    child.url = child.log.match(/listening on (\S+)/)[1];
    child.port = Number(new URL(child.url).port);
    child.stop = async () => {
        child.kill();
        assert.strictEqual(await child.ended, 0, child.log);
    };
    return child;
}

function person(name) {
    const pair = crypto.generateKeyPairSync('ed25519');
    return {name, secret: pair.privateKey, key: pair.publicKey.export({type: 'spki', format: 'der'}).subarray(-32).toString('hex')};
}

// What is to be sent, so that a test can change it or send it again.
function compose(gallery, who, method, path, fields, time = Math.floor(Date.now() / 1000)) {
    const body = Buffer.from(fields === undefined ? '' : typeof fields === 'string' ? fields : JSON.stringify(fields));
    const headers = {Host: `127.0.0.1:${gallery.port}`, 'Content-Length': body.length};
    path = '/api/v1' + path;
    if (who) {
        const nonce = crypto.randomBytes(16).toString('hex');
        const statement = ['brickyard-gallery-1', headers.Host, method, path.split('?')[0], time, nonce, sha256(body)].join('\n');
        const seal = crypto.sign(null, Buffer.from(statement), who.secret).toString('hex');
        headers.Authorization = `Brickyard ${who.key} ${time} ${nonce} ${sha256(body)} ${seal}`;
    }
    return {method, path, headers, body};
}

function send(gallery, {method = 'GET', path, headers, body}) {
    return new Promise((done, fail) => {
        http.request({host: '127.0.0.1', port: gallery.port, method, path, headers, agent: false}, answer => {
            const parts = [];
            answer.on('data', part => parts.push(part)).on('error', fail).on('end', () => {
                const bytes = Buffer.concat(parts), isJson = answer.headers['content-type'] === 'application/json' && bytes.length;
                done({status: answer.statusCode, headers: answer.headers, bytes, json: isJson ? JSON.parse(bytes) : null});
            });
        }).on('error', fail).end(body);
    });
}

function headOf({method, path, headers}) {
    return `${method} ${path} HTTP/1.1\r\n${Object.entries(headers).map(([key, value]) => `${key}: ${value}\r\n`).join('')}\r\n`;
}

// A connection that has sent those bytes. `answer` is all that comes until it closes.
function begin(gallery, bytes) {
    const socket = net.connect(gallery.port, '127.0.0.1').on('error', () => {});
    let text = '';
    socket.on('data', part => text += part).write(bytes);
    socket.answer = new Promise(done => socket.on('close', () => done(text)));
    return socket;
}

async function ok(...request) {
    const answer = await send(request[0], compose(...request));
    assert(answer.status < 300, `${request[2]} ${request[3]}: ${answer.status} ${answer.bytes}`);
    return answer.json ?? answer.bytes;
}

function expectRefusal(answer, status, words) {
    assert(answer.status === status && answer.json.error.includes(words), `not ${status} '${words}': ${answer.status} ${answer.bytes}`);
}
const refused = async (status, words, ...request) => expectRefusal(await send(request[0], compose(...request)), status, words);

const outfit = (skin = '#ffc82e', padding = '') => Buffer.from(`{"outfit": 1, "skin_color": "${skin}"}${padding}`);
const offer = (who, title, file = outfit(), more = {}) => ({title, author: who.name, file: file.toString('base64'), ...more});
const run = (...words) => execFileSync(brickyard, words, {encoding: 'utf8'});

async function runTests(tests) {
    for (const [name, test] of Object.entries(tests)) {
        console.log(name);
        await test();
    }
}

module.exports = {assert, fs, brickyard, sha256, sleep, until, launch, startGallery, person, compose, send, headOf, begin, ok,
                  expectRefusal, refused, outfit, offer, run, runTests};
