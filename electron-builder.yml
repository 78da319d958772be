appId: dev.cairn.app
productName: Cairn
directories:
  output: release
  buildResources: packaging
icon: assets/icon.png
publish: null

# Every addon is N-API, so the same binaries serve Node and Electron.
npmRebuild: false
asarUnpack:
  - '**/*.{node,wasm,so,so.*,dylib,dll}'
electronLanguages: [en-US, en]

# ${platform} is the building machine's, so build each target on its own system.
files:
  - assets/**
  - dist/**
  - scripts/{desktop-launch,electron-runtime}.js
  # Node's bytecode, which Electron cannot read.
  - '!dist/code/*-node.*.cache'
  - native/build/kernel-${platform}-${arch}.node
  - '!**/*.{map,c,cc,h,md,ts,mts,cts}'
  - assets/**/*.md
  # All other packages are bundled into dist/.
  - '!node_modules/!(better-sqlite3|web-tree-sitter|tree-sitter-*|@tree-sitter-grammars|@huggingface|onnxruntime-node|onnxruntime-common|sharp|@img|detect-libc|semver){,/**}'
  - '!node_modules/tree-sitter-{cli,core}{,/**}'
  - '!node_modules/**/tree-sitter-*/**/{src,queries,test}{,/**}'
  - '!node_modules/better-sqlite3/{deps,src}{,/**}'
  # Binaries for other systems.
  - '!node_modules/**/prebuilds/!(${platform}-${arch}|${platform}-${arch}.node){,/**}'
  - '!node_modules/onnxruntime-node/bin/*/!(${platform}){,/**}'
  - '!node_modules/onnxruntime-node/bin/*/*/!(${arch}){,/**}'

linux:
  # `cairn` is the name of the command.
  executableName: cairn-app
  # Not AppImage: its path changes with each run, and agents are given a path to start.
  target: [deb, tar.gz]
  category: Development
  maintainer: Cairn
  extraResources: [{ from: packaging/cairn, to: bin/cairn }]
deb:
  fpm: [packaging/cairn-deb=/usr/bin/cairn]
mac:
  target: dmg
  # Signed ad hoc. With no signature at all, macOS calls a downloaded app damaged.
  identity: '-'
  category: public.app-category.developer-tools
  extraResources: [{ from: packaging/cairn, to: bin/cairn }]
win:
  executableName: cairn-app
  target: nsis
  extraResources: [{ from: packaging/cairn.cmd, to: bin/cairn.cmd }]
