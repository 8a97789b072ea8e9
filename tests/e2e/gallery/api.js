// The API, on whichever database the arguments name. $SQL runs a statement on that.
const {assert, fs, brickyard, sha256, sleep, until, launch, startGallery, person, compose, send, headOf, begin, ok, expectRefusal,
       refused, outfit, offer, runTests} = require('./support');
const {execFileSync} = require('child_process');

const storage = process.argv.slice(2), moderator = person('Mod');
const sql = statement => execFileSync(process.env.SQL, [statement], {encoding: 'utf8'}).trim();
const start = (...words) => startGallery(...storage, '--moderators', moderator.key, ...words);
const [world, big, png] = ['world.brs', 'big.brs', 'picture.png'].map(name => fs.readFileSync(name));
let gallery, ada, bob;

const publish = (who, ...what) => ok(gallery, who, 'POST', '/items', offer(who, ...what));
const get = (path, who) => ok(gallery, who, 'GET', path);
const titles = async query => (await get('/items?' + query)).items.map(item => item.title);
const tally = () => sql('SELECT (SELECT count(*) FROM items), (SELECT count(*) FROM versions), (SELECT count(*) FROM files), ' +
                        '(SELECT count(*) FROM terms), (SELECT count(*) FROM vocabulary)');

async function allPages(query) {
    const ids = [];
    for (let cursor = ''; cursor !== null;) {
        const page = await get(`/items?${query}&cursor=${cursor}`);
        ids.push(...page.items.map(item => item.id));
        cursor = page.next;
    }
    return ids;
}

const tests = {
    async 'an item is uploaded, gets a version, is downloaded, and leaves nothing when it is deleted'() {
        const before = tally();
        assert.deepStrictEqual(await get('/items'), {items: [], next: null});
        const item = await publish(ada, ' Town\t', world, {description: 'One\r\ntwo', tags: ['Café', 'cafe', 'old-town'], thumbnail: png.toString('base64')});
        assert.deepStrictEqual([item.title, item.description, item.tags, item.kind, item.format, item.bricks, item.sha256, item.author_key],
                               ['Town', 'One\ntwo', ['cafe', 'old-town'], 'world', 'brs', 500, sha256(world), ada.key]);
        const at = `/items/${item.id}`, twin = await publish(bob, 'Twin', world);
        assert.strictEqual((await ok(gallery, ada, 'POST', at + '/versions', {file: big.toString('base64')})).version, 2);
        assert(big.length > 1 << 20 && big.equals(await get(at + '/file')) && world.equals(await get(at + '/file?version=1')));
        assert(png.equals(await get(at + '/thumbnail')));
        assert.deepStrictEqual((await get(at + '/versions')).versions.map(each => each.version), [2, 1]);
        assert.strictEqual((await get(at)).downloads, 2);
        await refused(404, 'no version 3', gallery, null, 'GET', at + '/file?version=3');
        await refused(422, 'cannot be used', gallery, ada, 'POST', at + '/versions', {file: outfit().toString('base64')});
        await ok(gallery, ada, 'PATCH', at, {title: 'City'});
        assert.deepStrictEqual([await titles('q=city'), await titles('q=town&tag=cafe'), await titles('q=city+twin')], [['City'], ['City'], []]);
        await ok(gallery, ada, 'DELETE', at);
        await refused(404, 'no item', gallery, null, 'GET', at + '/file');
        assert(world.equals(await get(`/items/${twin.id}/file`)));
        await ok(gallery, bob, 'DELETE', `/items/${twin.id}`);
        assert.strictEqual(tally(), before);
        assert((await publish(ada, 'Next')).id > twin.id);
    },

    async 'search minds neither case, accents nor plurals, and takes no syntax'() {
        await publish(ada, 'Red Houses', world, {description: 'Un CASTILLO en España', tags: ['home']});
        await publish(bob, 'ДОМ 城堡', outfit(), {description: 'a red box', tags: ['home']});
        const cases = {'q=house': 1, 'q=RED': 2, 'q=red+boxes': 1, 'q=espana': 1, 'q=espan%CC%83a': 1, 'q=red&kind=Outfit': 1, 'tag=HOME': 2,
                       [`q=red&author=${bob.key}`]: 1, [`q=${encodeURI('дом')}`]: 1, [`q=${encodeURI('城')}`]: 1, 'q=red+blue': 0,
                       'q=%22red%22*': 2, "q=red'+OR+1=1--": 0, 'q=%25': 0, 'q=%ff%00': 0, 'tag=%27': 0, 'author=%ff': 0};
        for (const [query, count] of Object.entries(cases))
            assert.strictEqual((await titles(query)).length, count, query);
        assert.deepStrictEqual((await get('/tags')).tags, [{tag: 'home', items: 2}]);
        for (const query of ['sort=best', 'kind=boat', 'limit=0', 'limit=1e9', 'cursor=x', 'sort=new&cursor=t1_1', 'q=' + 'a'.repeat(400)])
            await refused(400, '', gallery, null, 'GET', '/items?' + query);
    },

    async 'pages hold each match once, in order, whatever the votes'() {
        let seed = 13;
        const random = below => (seed = seed * 48271 % 2147483647) % below;
        const voters = [person('A'), person('B'), person('C')], model = [];
        for (let i = 0; i < 24; i++) {
            const words = ['oak', 'elm', 'ash'].filter(() => random(3)), {id} = await publish(ada, `tree ${words.join(' ')}`);
            const votes = new Map();
            for (let left = random(4); left; left--) {
                const voter = voters[random(3)], vote = random(3) - 1;
                votes.set(voter, vote);
                assert.strictEqual((await ok(gallery, voter, 'PUT', `/items/${id}/vote`, {vote})).my_vote, vote);
            }
            model.push({id, words, score: [...votes.values()].reduce((a, b) => a + b, 0)});
        }
        for (const words of [[], ['oak'], ['oak', 'elm', 'ash']]) {
            const found = model.filter(item => words.every(word => item.words.includes(word))).reverse();
            const ranked = [...found].sort((a, b) => b.score - a.score);
            for (const [sort, items] of [['new', found], ['top', ranked], ['hot', ranked]])
                assert.deepStrictEqual(await allPages(`q=tree+${words.join('+')}&sort=${sort}&limit=${1 + random(6)}`), items.map(item => item.id));
        }
        const best = (await allPages('q=tree&sort=top'))[0];
        sql(`UPDATE items SET created_at = created_at - 30 * 86400 WHERE id = ${best}`);
        await ok(gallery, bob, 'PUT', `/items/${best}/vote`, {vote: 1});
        assert.deepStrictEqual([(await allPages('q=tree&sort=top'))[0], (await allPages('q=tree&sort=hot')).pop()], [best, best]);
    },

    async 'a match behind thousands of near misses is reached by the cursor'() {
        const {id} = await publish(ada, 'needle haystack');
        sql('WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 8999) ' +
            "INSERT INTO terms SELECT 1000000 + i, CASE i % 2 WHEN 0 THEN 'needl' ELSE 'haystack' END, 0, 0 FROM n");
        const first = await get('/items?q=needle+haystack&sort=new');
        assert(first.items.length === 0 && first.next);
        assert.deepStrictEqual(await allPages('q=needle+haystack&sort=new'), [id]);
        sql('DELETE FROM terms WHERE item >= 1000000');
    },

    async 'only the author or a moderator changes an item or a comment'() {
        const at = `/items/${(await publish(ada, 'Mine')).id}`, say = (who, text) => ok(gallery, who, 'POST', at + '/comments', {author: who.name, text});
        for (const [method, path, body] of [['DELETE', ''], ['PATCH', '', {title: 'x'}], ['POST', '/versions', offer(bob, 'x')], ['PUT', '/hidden']])
            await refused(403, 'only', gallery, bob, method, at + path, body);
        const comments = [await say(bob, 'first'), await say(bob, 'rude'), await say(ada, 'third')];
        const page = await get(at + '/comments?limit=2');
        assert.deepStrictEqual([...page.comments, ...(await get(`${at}/comments?cursor=${page.next}`)).comments].map(each => each.text), ['third', 'rude', 'first']);
        await refused(403, 'only', gallery, ada, 'DELETE', `/comments/${comments[0].id}`);
        await ok(gallery, bob, 'DELETE', `/comments/${comments[0].id}`);
        await ok(gallery, ada, 'POST', at + '/reports', {reason: 'rude', comment: comments[1].id});
        for (const reason of ['stolen', 'really stolen'])
            await ok(gallery, bob, 'POST', at + '/reports', {reason});
        await refused(403, 'moderator', gallery, ada, 'GET', '/reports');
        const {reports} = await get('/reports', moderator);
        assert.deepStrictEqual(reports.map(each => each.reason), ['rude', 'really stolen']);
        await ok(gallery, moderator, 'DELETE', `/comments/${comments[1].id}`);
        await ok(gallery, moderator, 'DELETE', `/reports/${reports[1].id}`);
        assert.deepStrictEqual([(await get('/reports', moderator)).reports, (await get(at)).comments], [[], 1]);

        await ok(gallery, moderator, 'PUT', at + '/hidden');
        for (const path of ['', '/file', '/comments', '/versions'])
            await refused(404, 'no item', gallery, bob, 'GET', at + path);
        await ok(gallery, ada, 'PATCH', at, {title: 'Mine again'});
        assert((await get(at, ada)).hidden && (await titles('q=mine')).length === 0);
        await ok(gallery, moderator, 'DELETE', at + '/hidden');
        assert.deepStrictEqual(await titles('q=mine'), ['Mine again']);
        await ok(gallery, moderator, 'PUT', `/bans/${bob.key}`, {reason: 'spam'});
        await refused(403, 'banned from this gallery: spam', gallery, bob, 'PUT', at + '/vote', {vote: 1});
        await ok(gallery, moderator, 'DELETE', `/bans/${bob.key}`);
        await ok(gallery, bob, 'PUT', at + '/vote', {vote: 1});
        await ok(gallery, moderator, 'DELETE', at);
    },

    async 'a change must be signed, as it is, now, and once'() {
        const at = `/items/${(await publish(ada, 'Signed')).id}`, vote = time => compose(gallery, ada, 'PUT', at + '/vote', {vote: 1}, time);
        await refused(401, 'must be signed', gallery, null, 'DELETE', at);
        const changes = [each => each.body = Buffer.from('{"vote":0}'), each => each.path = '/api/v1/items/1/vote', each => each.headers.Host = 'other.example',
                         each => each.headers.Authorization = each.headers.Authorization.replace(ada.key, bob.key), each => each.headers.Authorization = 'Brickyard x'];
        for (const change of changes) {
            const request = vote();
            change(request);
            expectRefusal(await send(gallery, request), 401, '');
        }
        for (const seconds of [-400, 400])
            expectRefusal(await send(gallery, vote(Math.floor(Date.now() / 1000) + seconds)), 401, 'clock');
        const once = vote(), answers = await Promise.all([1, 2, 3, 4].map(() => send(gallery, once)));
        assert.deepStrictEqual(answers.map(each => each.status).sort(), [200, 409, 409, 409]);
    },

    async 'texts stay text in queries, pages, headers and the log'() {
        const title = `<b>"&'); DROP TABLE items;-- {t} %n`, item = await publish(ada, title);
        assert.strictEqual((await get(`/items/${item.id}`)).title, title);
        assert.strictEqual((await send(gallery, {path: `/api/v1/items/${item.id}/file`})).headers['content-disposition'], 'attachment; filename="b-DROP-TABLE-items-t-n.json"');
        for (const path of ['/', `/items/${item.id}`, '/?q=%22><b>&tag=%22><b>&author=%22><b>', '/?kind=%22><b>', '/<b>'])
            assert(!(await send(gallery, {path})).bytes.includes('<b>'), path);
        await refused(400, 'control', gallery, ada, 'POST', '/items', offer(ada, 'a\x1b[2Jb'));
        await send(gallery, {method: 'POST', path: '/api/v1/x%0Aforged%1b'});
        await until('a line in the log', () => gallery.log.includes('x?forged?'));
    },

    async 'corrupt, oversized and slow requests get a reason, and leave nothing'() {
        const before = tally(), post = (status, words, body) => refused(status, words, gallery, ada, 'POST', '/items', body);
        await post(400, 'no JSON', '{"title": ');
        await post(400, 'JSON object', '[]');
        await post(400, 'title must not be empty', offer(ada, ' '));
        await post(400, 'at most 100 bytes', offer(ada, 'x'.repeat(101)));
        await post(400, 'a tag', offer(ada, 'x', world, {tags: ['a b']}));
        await post(400, 'Base64', {...offer(ada, 'x'), file: '!'});
        await post(413, 'too many values', `[${'0,'.repeat(20000)}0]`);
        await post(422, 'cannot be used', offer(ada, 'x', world.subarray(0, world.length / 2)));
        await post(422, 'no microchip', offer(ada, 'x', world, {kind: 'microchip'}));
        await post(422, 'no game mode', offer(ada, 'x', world, {kind: 'mode'}));
        await post(422, 'colour', offer(ada, 'x', outfit('blue')));
        for (const picture of [Buffer.from('<svg onload="">'), png.subarray(0, png.length - 1), Buffer.concat([png, png])])
            await post(422, 'whole PNG', offer(ada, 'x', world, {thumbnail: picture.toString('base64')}));
        await refused(405, 'method', gallery, ada, 'PUT', '/items');

        const impatient = await start('--patience', '1'), upload = () => compose(impatient, ada, 'POST', '/items', offer(ada, 'x', world));
        const [huge, stalled, cut, dripped] = [upload(), upload(), upload(), upload()];
        huge.headers['Content-Length'] = 1e9;
        assert.match(await begin(impatient, headOf(huge)).answer, /^HTTP\/1.1 413[^]*32 MiB/);
        begin(impatient, headOf(cut) + cut.body.subarray(0, 900)).end();
        const slow = [begin(impatient, headOf(stalled) + stalled.body.subarray(0, 900)), begin(impatient, 'GET / HTTP/1.1\r\nX: '), begin(impatient, headOf(dripped))];
        const drip = setInterval(() => slow.slice(1).forEach(socket => socket.write('x')), 300);
        for (const socket of slow)
            assert.match(await socket.answer, /^HTTP\/1.1 408[^]*Length: 39\r\n\r\n.{39}$/);
        clearInterval(drip);
        await impatient.stop();
        assert.strictEqual(tally(), before);
    },

    async 'requests that are too frequent are refused, by key and by address'() {
        const proxied = await start('--behind-proxy'), from = address => send(proxied, {path: '/api/v1/tags', headers: {'X-Forwarded-For': address}});
        let answer, count = 0;
        while ((answer = await from(`198.51.100.${count % 200}, 192.0.2.1`)).status === 200)
            assert(++count < 20000);
        expectRefusal(answer, 429, 'too many requests');
        assert(count >= 400 && (await from('192.0.2.2')).status === 200);
        await proxied.stop();
        for (let i = 0; i < 60; i++)
            await ok(gallery, ada, 'DELETE', '/servers');
        await refused(429, 'too many changes', gallery, ada, 'DELETE', '/servers');
        await ok(gallery, bob, 'DELETE', '/servers');
    },

    async 'a server is listed where it calls from, until it leaves or expires'() {
        const entry = {name: 'Home', port: 7777, players: 2, max_players: 8, protocol: 1, mode: 'Race', address: '192.0.2.9'};
        const listed = async () => (await get('/servers')).servers.map(each => `${each.name} ${each.address} ${each.players} ${each.mode}`);
        await refused(400, 'port', gallery, ada, 'PUT', '/servers', {...entry, port: 0});
        await ok(gallery, ada, 'PUT', '/servers', entry);
        await ok(gallery, ada, 'PUT', '/servers', {...entry, players: 3});
        await ok(gallery, bob, 'PUT', '/servers', {...entry, name: 'Brief', seconds: 1});
        await until('expiry', async () => (await listed()).join() === 'Home 127.0.0.1 3 Race');
        await ok(gallery, ada, 'DELETE', '/servers');
        assert.deepStrictEqual(await listed(), []);
    },

    async 'two copies serve one database, and killing one loses nothing'() {
        const kept = [];
        for (let round = 0; round < 4; round++) {
            const doomed = await start(), who = person('Cy'), first = compose(doomed, who, 'POST', '/items', offer(who, 'survivor', big));
            const began = Date.now(), {id} = (await send(doomed, first)).json, taken = Date.now() - began;
            assert(big.equals(await get(`/items/${id}/file`)));
            expectRefusal(await send(gallery, first), 409, 'made before');
            kept.push(id);
            const uploads = [1, 2, 3].map(i => ok(doomed, who, 'POST', '/items', offer(who, 'survivor', Buffer.concat([big, Buffer.alloc(round * 3 + i)])))
                .then(item => kept.push(item.id), failure => assert(failure.code !== 'ERR_ASSERTION', failure.message)));
            await sleep(taken * (0.8 + round * 0.65));
            doomed.kill('SIGKILL');
            await Promise.all([...uploads, doomed.ended]);
        }
        const ids = await allPages('q=survivor');
        assert(kept.every(id => ids.includes(id)));
        for (const id of ids)
            assert.strictEqual(sha256(await get(`/items/${id}/file`)), (await get(`/items/${id}`)).sha256);
        assert.strictEqual(sql("SELECT count(*) FROM items WHERE title = 'survivor'"), String(ids.length));
        assert.strictEqual(sql('SELECT count(*) FROM files WHERE sha256 NOT IN (SELECT sha256 FROM versions UNION SELECT thumbnail FROM versions)'), '0');
    },

    async 'a write that fails half way leaves nothing, and does not show its cause'() {
        const before = tally();
        sql('ALTER TABLE vocabulary RENAME TO aside');
        await refused(503, 'try again later', gallery, ada, 'POST', '/items', offer(ada, 'Half', outfit('#123456')));
        sql('ALTER TABLE aside RENAME TO vocabulary');
        assert.strictEqual(tally(), before);
        await until('the cause in the log', () => /503.*vocabulary/.test(gallery.log));
    },

    async 'connections that the database has dropped are made again'() {
        const before = await titles('');
        if (storage[0] === '--database')
            sql("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()");
        assert.deepStrictEqual(await titles(''), before);
    },

    async 'an older schema is migrated, and a newer one is refused'() {
        const before = await titles('limit=100');
        await gallery.stop();
        sql('INSERT INTO migrations VALUES (999)');
        const refuser = launch(brickyard + '-gallery', ['--port', '0', ...storage]);
        assert.strictEqual(await refuser.ended, 1);
        await until('the reason', () => refuser.log.includes('a newer version of Brickyard wrote the database: it has migration 999'));
        sql('DELETE FROM migrations WHERE number > 1');
        sql('DROP TABLE servers');
        gallery = await start('--host', 'gallery.example');
        assert.deepStrictEqual([await titles('limit=100'), await get('/servers')], [before, {servers: []}]);
        await refused(401, 'signed for another', gallery, ada, 'DELETE', '/servers');
    },
};

(async () => {
    gallery = await start();
    for (const [name, test] of Object.entries(tests)) {
        [ada, bob] = [person('Ada'), person('Bob')];
        await runTests({[name]: test});
    }
    await gallery.stop();
})();
