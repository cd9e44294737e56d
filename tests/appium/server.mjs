// The real Appium server and UiAutomator2 driver, for the scripted phone. What
// they would install and run on a phone is replaced. Their routes, checks of
// arguments and security switches are their own.
// Usage: node server.mjs PORT [INSECURE_FEATURE...]

import {main} from 'appium';
import {AndroidUiautomator2Driver} from 'appium-uiautomator2-driver';

async function connect(driver) {
  const {adb} = driver;
  const shell = (line) => adb.shell([line]);
  await shell('fake serve');
  await adb.forwardPort(6790, 6790);
  const onPhone = async (path, method, body) => (await (await fetch(
      `http://127.0.0.1:6790/session/s1${path}`,
      {method, body: JSON.stringify(body), headers: {connection: 'close'}})).json()).value;
  const touch = ({actions: [{actions}]}) => {
    const [from, to] = actions.filter(({type}) => type === 'pointerMove');
    return shell(to ? `input swipe ${from.x} ${from.y} ${to.x} ${to.y}` : `input tap ${from.x} ${from.y}`);
  };
  const routes = {
    '/source': () => onPhone('/source', 'GET'),
    '/actions': touch,
    '/element/active': () => ({'element-6066-11e4-a52e-4f735466cecf': 'field'}),
    '/element/field/value': (body) => onPhone('/keys', 'POST', body),
    '/screenshot': async () => (await adb.takeScreenshot()).toString('base64'),
    '/appium/settings': () => ({}),
    '/appium/device/press_keycode': ({keycode}) => shell(`input keyevent ${keycode}`),
    '/appium/device/display_density': () => 160,
    '/window/current/size': async () => {
      const [width, height] = (await shell('wm size')).match(/\d+/g).map(Number);
      return {width, height};
    },
  };
  const command = async (path, method, body) => await routes[path](body);
  driver.uiautomator2 = {jwproxy: {command}, deleteSession() {}};
  driver.proxyReqRes = async (request, response) => response.json(
      {value: await command(request.path.replace(/^\/session\/[^/]+/, ''), request.method, request.body)});
  Object.assign(adb, {
    getLogcatLogs: () => [],
    isAppInstalled: async (app) => await shell(`pm path ${app} || true`) !== '',
    install: (apk) => shell(`fake install '${apk}'`),
    clear: (app) => shell(`pm clear ${app}`),
    listAppProcessIds: async (app) => (await shell('dumpsys activity activities')).includes(app) ? [1] : [],
    activateApp: (app) => shell(`am start -n '${app}/.Main$Home'`),
    getFocusedPackageAndActivity: () => ({appActivity: '.Main'}),
    push: (file, path) => shell(`fake push '${file}' '${path}'`),
    setDefaultHiddenApiPolicy() {},
  });
}

const {createSession} = AndroidUiautomator2Driver.prototype;
AndroidUiautomator2Driver.prototype.createSession = function(...words) {
  for (const name of ['performSessionPreExecSetup', 'performSessionPostExecSetup',
    'mobileIsMediaProjectionRecordingRunning']) this[name] = () => {};
  this.getDeviceDetails = () => ({deviceModel: 'Fake'});
  this.performSessionExecution = () => connect(this);
  return createSession.apply(this, words);
};

await main({address: '127.0.0.1', port: Number(process.argv[2]), allowInsecure: process.argv.slice(3)});
