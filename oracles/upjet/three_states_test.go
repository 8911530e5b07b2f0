// Absent, empty and filled must stay distinct on each path that a managed resource takes through a controller.
package oracle

import (
	"encoding/json"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"

	cluster "example.test/provider/apis/cluster/crew/v1beta1"
	namespaced "example.test/provider/apis/namespaced/crew/v1beta1"
)

// Each state sets a map, a list, a nested list and a list of blocks. The keys are in the order of the fields.
var states = map[string]string{
	"absent": `{"shift":{}}`,
	"empty":  `{"labels":{},"members":[],"shift":{"days":[]},"watch":[]}`,
	"filled": `{"labels":{"k":"x"},"members":["x"],"shift":{"days":[1]},"watch":[{}]}`,
}

func TestCluster(t *testing.T) { survives(t, (*cluster.Roster).DeepCopy) }

func TestNamespaced(t *testing.T) { survives(t, (*namespaced.Roster).DeepCopy) }

func survives[T any](t *testing.T, deepCopy func(*T) *T) {
	paths := map[string]func(*testing.T, *T) *T{
		"json":         func(_ *testing.T, in *T) *T { return in },
		"deepcopy":     func(_ *testing.T, in *T) *T { return deepCopy(in) },
		"unstructured": viaUnstructured[T],
	}
	for state, parameters := range states {
		want := `{"spec":{"forProvider":` + parameters + `,"initProvider":` + parameters + `},"status":{"atProvider":{}}}`
		for path, travel := range paths {
			t.Run(state+"/"+path, func(t *testing.T) {
				resource := new(T)
				must(t, json.Unmarshal([]byte(want), resource))
				got, err := json.Marshal(travel(t, resource))
				must(t, err)
				if string(got) != want {
					t.Errorf("got %s, want %s", got, want)
				}
			})
		}
	}
}

func viaUnstructured[T any](t *testing.T, in *T) *T {
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(in)
	must(t, err)
	out := new(T)
	must(t, runtime.DefaultUnstructuredConverter.FromUnstructured(content, out))
	return out
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
