// A node with no shader.
void main() { gl_FragColor = SKDefaultShading(); }
