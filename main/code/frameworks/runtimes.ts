/** Runtimes that find a project's functions by their names. */
import type { Framework } from './reading/framework';

export const runtimes: Framework[] = [
  {
    id: 'unity',
    families: ['dotnet'],
    mentions: /\bUnity(Engine|Editor)\b|Behaviour\b/,
    callbacks:
      /^(Awake|Start|Reset|(Late|Fixed)?Update|On(Enable|Disable|Destroy|Validate|\w*GUI|(Trigger|Collision|Mouse|Application|Became|DrawGizmos|Animator|Particle|Transform|Render|P(re|ost)(Render|Cull|process)|Controller|Joint|Audio)\w*))$/,
  },
  {
    id: 'webforms',
    families: ['dotnet'],
    mentions: /\b(Page|Application|Session)_[A-Z]/,
    callbacks: /^(Page|Application|Session)_[A-Z]\w+$/,
  },
  {
    id: 'serialization',
    families: ['jvm'],
    mentions: /\b(read(Object|Resolve)|write(Object|Replace))/,
    callbacks: /^(read(Object(NoData)?|Resolve)|write(Object|Replace))$/,
  },
  { id: 'arduino', families: ['c'], paths: /\.ino$/, callbacks: /^(setup|loop|serialEvent\d?)$/ },
  { id: 'arduino', families: ['c'], mentions: /\bArduino\.h\b/, callbacks: /^(setup|loop)$/ },
  {
    id: 'native-module',
    families: ['c'],
    mentions: /\b(JNIEXPORT|PyMODINIT_FUNC|LLVMFuzzer)/,
    callbacks: /^(Java_|JNI_On|PyInit_|LLVMFuzzer)/,
  },
  {
    id: 'web-components',
    families: ['javascript'],
    mentions: /connectedCallback|attributeChangedCallback/,
    callbacks: /^((dis)?connected|adopted|attributeChanged)Callback$/,
  },
];
