// A notification's tag is the path of its table. This worker caches nothing.
self.addEventListener("push", (event) => {
  const { title, body, path } = event.data.json();
  const options = { body, icon: "/icon-192.png", tag: path, renotify: true };
  event.waitUntil(self.registration.showNotification(title, options));
});

self.addEventListener("notificationclick", (event) => {
  const path = event.notification.tag;
  event.notification.close();
  event.waitUntil(
    self.clients.matchAll({ type: "window", includeUncontrolled: true }).then((tabs) => {
      const tab = tabs.find(({ url }) => new URL(url).pathname === path);
      return tab ? tab.focus() : self.clients.openWindow(path);
    }),
  );
});
