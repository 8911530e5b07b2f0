// Package helpers is the text of iacfix_option.go. Each paragraph is copied on its own, when a package needs it.
package helpers

// iacfixGet returns the list or map in a field, or nil when the field is unset.
func iacfixGet[T any](field *T) T {
	if field == nil {
		var unset T
		return unset
	}
	return *field
}

// iacfixPut returns what a field must hold for list. It keeps an explicit empty list, but never invents one.
func iacfixPut[E any](old *[]E, list []E) *[]E {
	if len(list) > 0 {
		return &list
	}
	if old != nil && len(*old) == 0 {
		return old
	}
	return nil
}

// iacfixPutMap returns what a field must hold for entries. It keeps an explicit empty map, but never invents one.
func iacfixPutMap[K comparable, V any](old *map[K]V, entries map[K]V) *map[K]V {
	if len(entries) > 0 {
		return &entries
	}
	if old != nil && len(*old) == 0 {
		return old
	}
	return nil
}

// iacfixSet is iacfixPut for a field whose expression must be evaluated only once.
func iacfixSet[E any](field **[]E, list []E) {
	*field = iacfixPut(*field, list)
}

// iacfixSetMap is iacfixPutMap for a field whose expression must be evaluated only once.
func iacfixSetMap[K comparable, V any](field **map[K]V, entries map[K]V) {
	*field = iacfixPutMap(*field, entries)
}

// iacfixEntries returns the map in a field, for an entry to be written to it. An unset field gets a new map.
func iacfixEntries[K comparable, V any](field **map[K]V) map[K]V {
	if *field == nil || **field == nil {
		*field = &map[K]V{}
	}
	return **field
}

// iacfixDelete deletes an entry. Deleting the last one unsets the field, rather than invent an explicit empty map.
func iacfixDelete[K comparable, V any](field **map[K]V, key K) {
	if *field == nil || len(**field) == 0 {
		return
	}
	delete(**field, key)
	if len(**field) == 0 {
		*field = nil
	}
}

// iacfixClear deletes every entry and unsets the field, unless it held an explicit empty map already.
func iacfixClear[K comparable, V any](field **map[K]V) {
	if *field != nil && len(**field) > 0 {
		clear(**field)
		*field = nil
	}
}

// iacfixPutResult is iacfixPut for a call that returns a list and an error.
func iacfixPutResult[E any](old *[]E) func([]E, error) (*[]E, error) {
	return func(list []E, err error) (*[]E, error) { return iacfixPut(old, list), err }
}

// iacfixPutMapResult is iacfixPutMap for a call that returns a map and an error.
func iacfixPutMapResult[K comparable, V any](old *map[K]V) func(map[K]V, error) (*map[K]V, error) {
	return func(entries map[K]V, err error) (*map[K]V, error) { return iacfixPutMap(old, entries), err }
}
