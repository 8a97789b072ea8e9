// `brickyard gallery`, a real server's announcement, and a gallery that lies.
const {assert, fs, brickyard, sha256, until, launch, startGallery, ok, run, runTests} = require('./support');
const http = require('http');

let gallery;
const cli = (...words) => run('gallery', ...words, '--url', gallery.url);
const upload = (...words) => JSON.parse(cli('upload', ...words, '--json'));

async function fails(status, pattern, ...words) {
    const child = launch(brickyard, ['gallery', ...words]);
    await new Promise(done => child.on('close', done));
    assert(child.exitCode === status && pattern.test(child.log) && !child.log.includes('\x1b'), `${words}: ${child.exitCode} ${child.log}`);
    assert(!fs.existsSync('refused'));
}

const tests = {
    async 'each kind goes up with a picture, and comes down the same'() {
        const root = process.env.ROOT;
        fs.writeFileSync('hero.json', '\ufeff{\r\n"Outfit": 1\r\n}\r\n');
                fs.writeFileSync('and.blif', '.model and\n.inputs a b\n.outputs y\n.names a b y\n11 1\n.end\n');
run('convert', 'world.brs', 'town.brdb');
        const sources = [['town.brdb', 'world'], ['world.brs', 'prefab', '--kind', 'Prefab'], ['hero.json', 'outfit'], ['and.blif', 'microchip'],
                         [`${root}/content/games/deathmatch`, 'mode'], [`${root}/tests/support/garden`, 'pack']];
        for (const [path, kind, ...more] of sources) {
            const item = upload(path, '--tags', 'one, two', ...more), isFolder = fs.statSync(path).isDirectory();
            assert.strictEqual(item.kind, kind);
            assert((await ok(gallery, null, 'GET', `/items/${item.id}/thumbnail`)).length > 2000);
            cli('download', String(item.id), '-o', kind + '.out');
            assert(isFolder || fs.readFileSync(path).equals(fs.readFileSync(kind + '.out')));
            if (!isFolder)
                continue;
            cli('download', String(item.id), '-o', kind + '/');
            for (const name of kind === 'mode' ? ['mode.json', 'rules.lua'] : ['pack.json', 'gong.wav'])
                assert(fs.readFileSync(`${path}/${name}`).equals(fs.readFileSync(`${kind}/${name}`)));
        }
        assert.strictEqual(upload('pack.out', '--thumbnail', 'picture.png').kind, 'pack');
        assert.match(cli('search', 'TOWN', 'two'), /^ +1 +world +\+0 +town, by \S+\n$/);
        assert.strictEqual(cli('upload', 'world.brs', '--item', '1', '--thumbnail', 'picture.png'), '1\n');
        assert.strictEqual(JSON.parse(cli('call', 'PUT', '/items/1/vote', '{"vote": 1}')).author_key, run('gallery', 'key').trim());
        assert.strictEqual(JSON.parse(cli('search', '--sort', 'top', '--json'))[0].version, 2);
    },

    async 'wrong calls and bad files are refused by name'() {
        fs.writeFileSync('junk.brz', 'junk');
        await fails(2, /give --url/, 'search');
        await fails(2, /address is like/, 'search', '--url', 'file:///etc');
        await fails(2, /download ID -o OUT/, 'download', '1', '--url', gallery.url);
        await fails(1, /junk.brz: /, 'upload', 'junk.brz', '--url', gallery.url);
        await fails(1, /no item 99/, 'download', '99', '-o', 'refused', '--url', gallery.url);
    },

    async 'a server lists itself while its setting says so'() {
        const server = launch(brickyard + '-server', ['--port', '0', '--bind', '127.0.0.1', '--data', 'server', '--name', 'Ours', '--world', 'world.brs']);
        const listed = async () => (await ok(gallery, null, 'GET', '/servers')).servers.map(each => `${each.name}, ${each.mode}`).join();
        server.stdin.write(`mode use royale\nset gallery ${gallery.url}\n`);
        await until('listed', async () => await listed() === 'Ours, Battle royale');
        server.stdin.write('stop\n');
        assert.strictEqual(await server.ended, 0, server.log);
        assert.strictEqual(await listed(), '');
    },

    async 'a gallery that lies, or is down, costs only an error'() {
        const truth = Buffer.from('truth'), item = {id: 1, version: 1, bytes: 5, sha256: sha256(truth), kind: 'world', title: '\x1b[2J'};
        let answers;
        const liar = http.createServer((request, answer) => {
            const [status, body] = answers[Number(request.url.includes('/file'))];
            answer.writeHead(status, {Location: '/elsewhere'}).end(Buffer.isBuffer(body) ? body : JSON.stringify(body));
        }).listen(0, '127.0.0.1');
        await new Promise(done => liar.on('listening', done));
        const url = `127.0.0.1:${liar.address().port}`;
        for (const [pattern, ...lies] of [[/hash differs/, [200, item], [200, Buffer.from('lies!')]], [/more than it should/, [200, item], [200, Buffer.alloc(1e6)]],
                                          [/cannot be/, [200, {...item, bytes: 1e12}]], [/does not answer as/, [200, Buffer.from('<html>')]],
                                          [/status 302/, [302, {}]], [/\?\[2J/, [500, {error: item.title}]]]) {
            answers = lies;
            await fails(1, pattern, 'download', '1', '-o', 'refused', '--url', url);
        }
        answers = [[200, {items: [item], next: 'for-ever'}]];
        await fails(0, /\?\[2J/, 'search', '--url', url);
        await new Promise(done => liar.close(done));
        await fails(1, /cannot reach/, 'search', '--url', url);
    },
};

(async () => {
    gallery = await startGallery();
    await runTests(tests);
    await gallery.stop();
    assert(fs.existsSync(`${process.env.XDG_DATA_HOME}/brickyard/gallery/gallery.sqlite`));
})();
