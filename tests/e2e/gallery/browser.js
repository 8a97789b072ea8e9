// Headless Chromium, with scripts off, works the pages by mouse and keyboard. With $PICTURES it saves what it sees there.
const {assert, fs, until, launch, startGallery, person, ok, offer} = require('./support');

const MARKUP = '<img src=x onerror="document.title=1"><b>Fort</b> & co';

function openBrowser() {
    const child = launch('chromium', ['--headless', '--no-sandbox', '--disable-gpu', '--remote-debugging-pipe', '--user-data-dir=profile', '--no-proxy-server',
                                      '--disable-background-networking', '--disable-component-update', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
                         {stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'], env: {...process.env, HOME: process.cwd()}});
    const waiting = [];
    let text = '';
    child.stdio[4].setEncoding('utf8').on('data', part => {
        const messages = (text + part).split('\0');
        text = messages.pop();
        for (const message of messages.map(each => JSON.parse(each)))
            waiting[message.id]?.(message.result);
    });
    child.call = (method, params, sessionId) => new Promise(done => child.stdio[3].write(JSON.stringify({id: waiting.push(done) - 1, method, params, sessionId}) + '\0'));
    return child;
}

(async () => {
    const gallery = await startGallery(), ada = person('<i>Ada</i>'), world = fs.readFileSync('world.brs'), thumbnail = fs.readFileSync('picture.png').toString('base64');
    const {id} = await ok(gallery, ada, 'POST', '/items', offer(ada, MARKUP, world, {thumbnail, tags: ['fort'], description: MARKUP + 'w'.repeat(300)}));
    await ok(gallery, ada, 'POST', `/items/${id}/comments`, {author: ada.name, text: `</p><script>alert(1)</script>`});
    await ok(gallery, ada, 'POST', '/items', offer(ada, 'Another'));

    const browser = openBrowser(), {targetId} = await browser.call('Target.createTarget', {url: 'about:blank'});
    const {sessionId} = await browser.call('Target.attachToTarget', {targetId, flatten: true});
    const call = (method, params) => browser.call(method, params, sessionId);
    const read = async expression => (await call('Runtime.evaluate', {expression, returnByValue: true}))?.result.value;
    const texts = selector => read(`[...document.querySelectorAll('${selector}')].map(each => each.textContent)`);
    const arrive = (part) => until(part, () => read(`location.href.includes('${part}') && document.readyState === 'complete'`));
    async function click(selector) {
        const {x, y} = await read(`(each => (each.scrollIntoView({block: 'center'}), each.getBoundingClientRect().toJSON()))(document.querySelector('${selector}'))`);
        for (const type of ['mousePressed', 'mouseReleased'])
            await call('Input.dispatchMouseEvent', {type, x: x + 9, y: y + 9, button: 'left', clickCount: 1});
    }
    async function check(name, width) {
        if (process.env.PICTURES)
            fs.writeFileSync(`${process.env.PICTURES}/${name}-${width}.png`, (await call('Page.captureScreenshot')).data, 'base64');
        assert.deepStrictEqual([await read('document.documentElement.scrollWidth') <= width, await texts('main b, script, [onerror]')], [true, []]);
    }
    await call('Emulation.setScriptExecutionDisabled', {value: true});
    for (const width of [1280, 360]) {
        const folder = `${process.cwd()}/downloads-${width}`;
        await browser.call('Browser.setDownloadBehavior', {behavior: 'allow', downloadPath: folder});
        await call('Emulation.setDeviceMetricsOverride', {width, height: 800, deviceScaleFactor: 1, mobile: width < 600});
        await call('Page.navigate', {url: gallery.url + '/?sort=new'});
        await arrive('sort=new');
        assert.deepStrictEqual(await texts('.card h2'), ['Another', MARKUP]);
        await check('grid', width);
        await click('input');
        await call('Input.insertText', {text: 'forts'});
        await click('button');
        await arrive('q=forts');
        assert.deepStrictEqual(await texts('.card h2'), [MARKUP]);
        await click('.card');
        await arrive(`/items/${id}`);
        assert.deepStrictEqual([await texts('h1'), await texts('.comment .text')], [[MARKUP], ['</p><script>alert(1)</script>']]);
        await until('the picture', () => read('document.querySelector("img").naturalWidth > 0'));
        await check('item', width);
        await click('a[download]');
        const saved = () => fs.existsSync(folder) && fs.readdirSync(folder).find(name => name.endsWith('.brs'));
        await until('the download', () => saved() && world.equals(fs.readFileSync(`${folder}/${saved()}`)));
    }
    browser.call('Browser.close');
    await browser.ended;
    await gallery.stop();
})();
