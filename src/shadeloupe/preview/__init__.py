"""The live preview: a server on the loopback address, and the page in `page/`.

The page holds all that the user has chosen, and sends it with each request. It asks for the next picture only when
it has the last, so nothing queues, and a dropped connection loses nothing.
"""
