import { locateHome } from '../../main/platform/home';
import { lockHome } from '../../main/platform/home-lock';

const release = lockHome(locateHome({ CAIRN_HOME: process.argv[2] }));
console.log('locked');
process.stdin.on('end', release).resume();
