# Given to cloudflared so that it reads none of the user's own, which could publish another service.
# An update would replace the process with one that is not ours to stop.
no-autoupdate: true
