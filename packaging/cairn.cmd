@echo off
rem The cairn command of the packaged app. The app stands in for Node.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\..\cairn-app.exe" "%~dp0..\app.asar\dist\cli.js" %*
