# Fills a table, then sums it. Hover a name, and try the light bulb on `row`.
global table[100]

func fill(n, scale)
    i := 0
outer:
    if i >= n goto done
    j := 0
inner:
    if j >= n goto next
    row := i * n              # the same on every turn of the inner loop
    step := scale * 2         # the same on every turn of both loops
    cell := row + j
    value := cell * step
    table[cell] := value
    j := j + 1
    goto inner
next:
    i := i + 1
    goto outer
done:
    return
end

func main()
    n := 10
    call fill(n, 3)
    size := n * n
    unused := size - 1
    sum := 0
    k := 0
again:
    t1 := table[k]
    sum := sum + t1
    k := k + 1
    if k < size goto again
    print sum
end
