import { app, Menu, type MenuItemConstructorOptions } from 'electron';

/** The system's usual shortcuts come from these roles; on macOS even copy and paste do. */
export function installAppMenu(): void {
  const system: MenuItemConstructorOptions[] =
    process.platform === 'darwin'
      ? [{ role: 'appMenu' }, { role: 'fileMenu' }]
      : [{ label: 'File', submenu: [{ role: 'close' }, { role: 'quit' }] }];
  const view: MenuItemConstructorOptions[] = [
    { role: 'reload' },
    { role: 'toggleDevTools', visible: !app.isPackaged },
    { type: 'separator' },
    { role: 'resetZoom' },
    { role: 'zoomIn' },
    { role: 'zoomOut' },
    { role: 'togglefullscreen' },
  ];
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([...system, { role: 'editMenu' }, { label: 'View', submenu: view }]),
  );
}
