package mcpserver

import (
	"context"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// callOrder gives tool calls their turns in the order in which they were read. The SDK starts a goroutine for each
// before any of our code sees it, so the next message is not read until the last call has taken its turn.
type callOrder struct {
	mutex sync.Mutex
	// unanswered has every request that awaits a response, with the function that lets reading go on.
	unanswered map[jsonrpc.ID]func()
	// placed is closed once the last tool call that was read has a turn, or the SDK has refused it.
	placed chan struct{}
	// last is closed when every turn given so far has passed.
	last chan struct{}
}

func newCallOrder() *callOrder {
	none := make(chan struct{})
	close(none)
	return &callOrder{unanswered: map[jsonrpc.ID]func(){}, placed: none, last: none}
}

// turn is a call's place in the order. It ends when the call has reached the Editor's queue, not when it is answered.
type turn struct {
	// come is closed when the calls before this one have passed.
	come <-chan struct{}
	pass func()
}

func (o *callOrder) take(id jsonrpc.ID) turn {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	before, passed := o.last, make(chan struct{})
	o.last = passed
	if readOn := o.unanswered[id]; readOn != nil {
		readOn()
	}
	return turn{come: before, pass: sync.OnceFunc(func() {
		// A call that ends early must not let those behind it overtake those ahead.
		go func() {
			<-before
			close(passed)
		}()
	})}
}

func (o *callOrder) read(request *jsonrpc.Request) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	// The SDK drops a request whose id is in use, without a response, so nothing would end the wait for it.
	if !request.IsCall() || o.unanswered[request.ID] != nil {
		return
	}
	placed := make(chan struct{})
	o.unanswered[request.ID] = sync.OnceFunc(func() { close(placed) })
	if request.Method == "tools/call" {
		o.placed = placed
	}
}

func (o *callOrder) answered(id jsonrpc.ID) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if readOn := o.unanswered[id]; readOn != nil {
		readOn()
		delete(o.unanswered, id)
	}
}

// ordered is a connection that tells a callOrder what passes through it.
type ordered struct {
	mcp.Connection
	order *callOrder
}

func (c ordered) Read(ctx context.Context) (jsonrpc.Message, error) {
	<-c.order.placed // Only this goroutine sets it.
	message, err := c.Connection.Read(ctx)
	if request, ok := message.(*jsonrpc.Request); ok {
		c.order.read(request)
	}
	return message, err
}

func (c ordered) Write(ctx context.Context, message jsonrpc.Message) error {
	if response, ok := message.(*jsonrpc.Response); ok {
		c.order.answered(response.ID)
	}
	return c.Connection.Write(ctx, message)
}
