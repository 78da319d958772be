appId: dev.cairn.app
productName: Cairn
directories:
  output: release
icon: assets/icon.png

files:
  - assets/**
  - dist/**
  - native/build/*.node
  - '!dist/**/*.map'
  # Only Node 20 loads this one.
  - '!node_modules/better-sqlite3-node20/**'
  # The model runs on the native runtime, which brings binaries for every system.
  - '!node_modules/onnxruntime-web/**'
  - '!node_modules/onnxruntime-node/bin/*/!(${platform})/**'
  - '!node_modules/onnxruntime-node/bin/*/*/!(${arch})/**'
  # Sources of what is already compiled.
  - '!node_modules/{tree-sitter-core,node-api-headers}/**'
  - '!node_modules/**/*.{c,cc,h}'

# Every addon is N-API, so the same binaries serve Node and Electron.
npmRebuild: false
asarUnpack:
  - '**/*.{node,wasm,so,so.*,dylib,dll}'

linux:
  # Not AppImage: its path changes with each run, and agents are given a path to start.
  target: [deb, tar.gz]
  category: Development
  maintainer: Cairn
mac:
  target: dmg
  category: public.app-category.developer-tools
win:
  target: nsis
