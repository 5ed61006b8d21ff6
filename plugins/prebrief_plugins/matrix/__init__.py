"""What the Matrix chat and the Matrix listener share.

matrix-nio does the encryption and keeps the keys. Requests and the sync loop are ours, because
nio's client saves its place before a message is stored and never retries one whose key is late.
"""
